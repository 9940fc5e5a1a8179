// The light that comes back along a ray: soft shadows, one bounce, gloss, and clear plastic.
#pragma once
#include "paint.h"

constexpr float REFRACTION = 1.49f;   // Of cellulose acetate and of acrylic.
constexpr float BRIGHTEST_LAMP = 45;  // A brighter reflection would come out as speckle.

// The choices that a sample makes. Each lamp takes one more, from LAMP_CHOICE up.
enum Choice { PIXEL_CHOICE, BOUNCE_CHOICE, GLOSS_CHOICE, LAMP_CHOICE };

// The light on a surface if nothing shaded it, which is near enough for what is seen at second
// hand.
inline Vec open_light(const Scene& scene, Vec normal) {
  Vec light = scene.ambient;
  for (const Lamp& lamp : scene.lamps) {
    light = light + lamp.colour * fmaxf(dot(normal, lamp.toward), 0);
  }
  return light;
}

inline Vec room(const Stock& stock, const Scene& scene, Vec heading) {
  Vec pattern = as_light(textured(stock, scene.sky, 90 * heading.x, 90 * heading.y));
  return scene.ambient * (grey(0.5f) + pattern * 2);
}

inline Vec at_second_hand(const Stock& stock, const Scene& scene, const Hit& hit) {
  return paint_at(stock, scene, hit).colour * open_light(scene, hit.normal) * 0.75f;
}

inline Vec falling_light(const Stock& stock, const Scene& scene, const Hit& hit, Sample sample) {
  Vec normal = hit.normal;
  Vec from = hit.point + hit.normal * CLEARANCE;
  Hit bounce = first_hit(scene, from, sample.around(normal, 1, BOUNCE_CHOICE), hit.what);
  Vec light = bounce.what == SKY ? scene.ambient : at_second_hand(stock, scene, bounce);
  for (int number = 0; number < LAMPS; number++) {
    const Lamp& lamp = scene.lamps[number];
    if (lamp.colour.y == 0 || dot(normal, lamp.toward) <= 0) continue;
    Vec toward = sample.around(lamp.toward, lamp.spread, LAMP_CHOICE + number);
    Vec given = lamp.colour * dot(normal, lamp.toward);
    Hit blocker = first_hit(scene, from, toward, hit.what);
    if (blocker.what == SKY) {
      light = light + given;
    } else if (blocker.what >= 0 && scene.solids[blocker.what].kind == DIE) {
      const Finish& finish = stock.finishes[scene.solids[blocker.what].finish];
      light = light + given * finish.body * (0.8f * finish.clarity);
    }
  }
  return light;
}

inline Vec mirrored_light(const Stock& stock, const Scene& scene, const Hit& hit, Vec heading) {
  Hit seen = first_hit(scene, hit.point + hit.normal * CLEARANCE, heading, hit.what);
  if (seen.what != SKY) return at_second_hand(stock, scene, seen);
  Vec light = room(stock, scene, heading);
  for (const Lamp& lamp : scene.lamps) {
    float size = lamp.spread * lamp.spread;
    if (dot(heading, lamp.toward) > sqrtf(1 - size)) {
      light = light + lamp.colour * fminf(1 / size, BRIGHTEST_LAMP);
    }
  }
  return light;
}

// What shows through a clear die: the backs of its other pips, mirrored in its walls, and the
// cloth.
inline Vec light_through(const Stock& stock, const Scene& scene, const Hit& hit, Vec heading) {
  const Solid& die = scene.solids[hit.what];
  const Finish& finish = stock.finishes[die.finish];
  float facing = -dot(heading, hit.normal);
  float inward = sqrtf(1 - (1 - facing * facing) / (REFRACTION * REFRACTION));
  Vec onward =
      to_own(die, heading * (1 / REFRACTION) + hit.normal * (facing / REFRACTION - inward));
  Vec point = to_own(die, hit.point - die.centre) * (0.999f / die.half.x);
  float strongest = fmaxf(finish.body.x, fmaxf(finish.body.y, finish.body.z));
  float glow = 0.7f + 1.3f * scrambled(die.finish);  // Some dyes scatter light back, or fluoresce.
  Vec tint = as_light(finish.body * (1 / sqrtf(strongest + 0.01f))) * glow;
  float lit_within = 0.15f + 0.6f * scrambled(die.finish + 7919);
  Vec light = open_light(scene, {0, 0, 1});
  for (int bounce = 0; bounce < 4; bounce++) {
    float run = FAR;
    for (int axis = 0; axis < 3; axis++) {
      float speed = part(onward, axis);
      run = fminf(run, (1 - part(point, axis) * copysignf(1, speed)) / (fabsf(speed) + 1e-9f));
    }
    point = point + onward * run;
    OnFace at = on_face(finish, point);
    Vec marks = finish.stamp > 0 ? marks_at(stock, finish, at) * finish.stamp : grey(0);
    if (is_inked(finish, at)) {
      return tint * light * as_light(finish.inks[at.face - 1]) * (lit_within * (1 - marks.y));
    }
    if (marks.x > 0.4f) return tint * light * as_light(finish.foil) * (lit_within / 2);
    Vec wall = along(at.axis, copysignf(1, part(point, at.axis)));
    Vec aside = (onward - wall * dot(onward, wall)) * REFRACTION;
    if (dot(aside, aside) < 1) {
      Vec out = to_world(die, aside + wall * sqrtf(1 - dot(aside, aside)));
      Vec from = die.centre + to_world(die, point * (0.99f * die.half.x));
      Hit seen = first_hit(scene, from, out, hit.what);
      Vec beyond = seen.what == SKY ? room(stock, scene, out) : at_second_hand(stock, scene, seen);
      return tint * beyond;
    }
    onward = reflected(onward, wall);
  }
  return tint * light * 0.1f;
}

// `shade` is the share of the open light that reaches the place that was hit.
inline Vec light_from(const Stock& stock, const Scene& scene, const Hit& hit, Vec heading,
                      Vec shade, Sample sample) {
  if (hit.what == SKY) return room(stock, scene, heading);
  Paint paint = paint_at(stock, scene, hit);
  Vec light = paint.colour * open_light(scene, paint.normal) * shade;
  if (paint.clarity > 0) {
    light = mix(light, light_through(stock, scene, hit, heading), paint.clarity);
  }
  if (paint.gloss > 0) {
    float grazing = 1 - fabsf(dot(heading, paint.normal));
    float share = paint.gloss * (0.04f + 0.6f * grazing * grazing * grazing * grazing * grazing);
    Vec mirrored = sample.around(reflected(heading, paint.normal), paint.roughness, GLOSS_CHOICE);
    light = mix(light, mirrored_light(stock, scene, hit, mirrored), fminf(share, 0.8f));
  }
  bool is_reflection = dot(hit.point, scene.to_mirror) > scene.mirror_at;
  return is_reflection ? light * scene.mirror_tint : light;
}
