// Where a ray meets the things in a scene.
#pragma once
#include "scene.h"

constexpr float FAR = 1e6f;
constexpr float CLEARANCE = 0.004f;  // A ray starts this far off a surface, so as not to meet it.
constexpr int CLOTH = -1;
constexpr int SKY = -2;

struct Hit {
  int what;  // The number of a solid, or CLOTH or SKY.
  float distance;
  Vec point, normal;
};

inline Vec to_own(const Solid& solid, Vec world) {
  return {dot(world, solid.axes[0]), dot(world, solid.axes[1]), dot(world, solid.axes[2])};
}

inline Vec to_world(const Solid& solid, Vec own) {
  return solid.axes[0] * own.x + solid.axes[1] * own.y + solid.axes[2] * own.z;
}

inline float beyond(float place, float limit) {
  return copysignf(fmaxf(fabsf(place) - limit, 0), place);
}

// How far a point is from a solid, and which way is out, both in the solid's own axes.
inline float gap(const Solid& solid, Vec point, Vec& out) {
  Vec core = solid.half - grey(solid.rounding);
  Vec away = {beyond(point.x, core.x), beyond(point.y, core.y), beyond(point.z, core.z)};
  if (solid.kind == CHIPS) {
    float radius = sqrtf(point.x * point.x + point.y * point.y) + 1e-9f;
    float outside = beyond(radius, core.x) / radius;
    away = {point.x * outside, point.y * outside, away.z};
  }
  float to_box = length(away) - solid.rounding;
  float to_sphere = length(point) - solid.reach;
  out = unit(to_box > to_sphere ? away : point);
  return fmaxf(to_box, to_sphere);
}

// Every solid is convex, so Newton's method closes in from outside and never overshoots.
inline float distance_to(const Solid& solid, Vec from, Vec heading, Vec& normal) {
  Vec start = to_own(solid, from - solid.centre);
  Vec onward = to_own(solid, heading);
  // The search starts where the ray enters the box round the solid.
  float distance = 0;
  float leaves = FAR;
  for (int axis = 0; axis < 3; axis++) {
    float slowness = 1 / (part(onward, axis) + 1e-12f);
    float middle = -part(start, axis) * slowness;
    float half = part(solid.half, axis) * fabsf(slowness);
    distance = fmaxf(distance, middle - half);
    leaves = fminf(leaves, middle + half);
  }
  if (distance > leaves) return FAR;
  for (int step = 0; step < 12; step++) {
    Vec out;
    float left = gap(solid, start + onward * distance, out);
    if (left < 0.001f) {
      normal = to_world(solid, out);
      return distance;
    }
    float closing = -dot(out, onward);
    if (closing < 1e-4f) break;
    distance += left / closing;
  }
  return FAR;
}

// A bit for each solid that the ray passes close to.
inline uint32_t spheres_met(const Scene& scene, Vec from, Vec heading) {
  uint32_t met = 0;
  for (int number = 0; number < MOST_SOLIDS; number++) {
    float x = scene.x[number] - from.x;
    float y = scene.y[number] - from.y;
    float z = scene.z[number] - from.z;
    float radius = scene.radius[number];
    float nearest = x * heading.x + y * heading.y + z * heading.z;
    float squared_miss = x * x + y * y + z * z - nearest * nearest;
    met |= uint32_t((nearest > -radius) & (squared_miss < radius * radius + 0.01f)) << number;
  }
  return met & scene.in_the_way;
}

inline Hit first_hit(const Scene& scene, Vec from, Vec heading, int but = SKY) {
  Hit hit = {SKY, FAR, from, {0, 0, 1}};
  if (heading.z < -0.02f) {
    hit.what = CLOTH;
    hit.distance = -from.z / heading.z;
  }
  uint32_t near = spheres_met(scene, from, heading);
  for (uint32_t left = near; left; left &= left - 1) {
    int number = __builtin_ctz(left);
    if (number == but) continue;
    Vec normal;
    float distance = distance_to(scene.solids[number], from, heading, normal);
    if (distance < hit.distance) hit = {number, distance, from, normal};
  }
  hit.point = from + heading * hit.distance;
  return hit;
}
