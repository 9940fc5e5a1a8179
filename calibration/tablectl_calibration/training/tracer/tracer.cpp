// Draws scenes and labels them. tracing.py builds and calls this.
#include <algorithm>
#include <vector>

#include "light.h"

constexpr float MIDDLE = (SIDE - 1) / 2.0f;

constexpr int RAYS = 4;  // To a pixel, unless it shows only matt cloth.

inline Vec heading_through(const Scene& scene, float x, float y) {
  return unit(scene.target + scene.across * (x - MIDDLE) + scene.down * (y - MIDDLE) - scene.eye);
}

// Shadows cost the most. So each pixel takes one sample of them, and shares its neighbours'.
struct Shade {
  int what;
  Vec normal, share;
};

inline Shade shade_at(const Stock& stock, const Scene& scene, int column, int row) {
  Hit hit = first_hit(scene, scene.eye, heading_through(scene, column, row));
  if (hit.what == SKY) return {SKY, hit.normal, grey(1)};
  // Any three by three pixels hold each of nine samples once.
  Sample sample = {uint32_t(scene.cloth), column % 3 * 3 + row % 3, 9};
  Vec falling = falling_light(stock, scene, hit, sample);
  return {hit.what, hit.normal, falling / open_light(scene, hit.normal)};
}

struct Neighbours {
  const Shade* shades[9];

  Neighbours(const Shade* all, int column, int row) {
    int left = std::clamp(column - 1, 0, SIDE - 3);
    int top = std::clamp(row - 1, 0, SIDE - 3);
    for (int place = 0; place < 9; place++) {
      shades[place] = all + (top + place / 3) * SIDE + left + place % 3;
    }
  }

  bool are_cloth() const {
    return std::all_of(shades, shades + 9, [](const Shade* one) { return one->what == CLOTH; });
  }

  Vec shade_of(const Hit& hit) const {
    Vec sum = grey(0.7e-3f);
    float weights = 1e-3f;
    for (const Shade* one : shades) {
      if (one->what != hit.what) continue;
      float weight = dot(one->normal, hit.normal) > 0.8f ? 1 : 0.02f;
      sum = sum + one->share * weight;
      weights += weight;
    }
    return sum * (1 / weights);
  }
};

inline Vec pixel_light(const Stock& stock, const Scene& scene, const Shade* shades, int pixel) {
  int column = pixel % SIDE;
  int row = pixel / SIDE;
  Neighbours neighbours(shades, column, row);
  int rays = neighbours.are_cloth() && scene.polish == 0 ? 1 : RAYS;
  // The rays pass through the corners of a turned square, which smooths edges at any angle.
  constexpr float CORNERS[RAYS] = {-0.375f, 0.125f, 0.375f, -0.125f};
  Vec sum = grey(0);
  for (int number = 0; number < rays; number++) {
    float x = column + (rays > 1 ? CORNERS[number] : 0);
    float y = row + (rays > 1 ? CORNERS[(number + 1) % RAYS] : 0);
    Vec heading = heading_through(scene, x, y);
    Hit hit = first_hit(scene, scene.eye, heading);
    Sample sample = {uint32_t(pixel + scene.cloth * SIDE * SIDE), number, rays};
    sum = sum + light_from(stock, scene, hit, heading, neighbours.shade_of(hit), sample);
  }
  return sum * (1.0f / rays);
}

// Where a point is in the picture, and in z how many pixels an edge is there.
inline Vec projected(const Scene& scene, Vec point) {
  Vec forward = scene.target - scene.eye;
  Vec sheet = cross(scene.across, scene.down);
  float nearness = dot(forward, sheet) / dot(point - scene.eye, sheet);
  Vec on_sheet = (point - scene.eye) * nearness - forward;
  float x = dot(cross(on_sheet, scene.down), sheet) / dot(sheet, sheet);
  float y = dot(cross(scene.across, on_sheet), sheet) / dot(sheet, sheet);
  return {x + MIDDLE, y + MIDDLE, nearness / sqrtf(length(sheet))};
}

inline float hidden_share(const Scene& scene, int number, int axis, Vec top) {
  const Solid& die = scene.solids[number];
  float height = die.kind == DIE ? die.half.x : CLEARANCE;
  int hidden = 0;
  for (int place = 0; place < 49; place++) {
    Vec aside =
        die.axes[(axis + 1) % 3] * (place % 7 - 3) + die.axes[(axis + 2) % 3] * (place / 7 - 3);
    Vec point = die.centre + top * height + aside * (0.23f * die.half.x);
    Vec seen = projected(scene, point);
    bool outside = fmaxf(fabsf(seen.x - MIDDLE), fabsf(seen.y - MIDDLE)) > SIDE / 2.0f;
    hidden += outside || first_hit(scene, point, unit(scene.eye - point), number).what >= 0;
  }
  return hidden / 49.0f;
}

inline Label label_of(const Scene& scene, int number) {
  if (number >= scene.count) return {NOTHING, -FAR, -FAR, 1};
  const Solid& solid = scene.solids[number];
  Vec seen = projected(scene, solid.centre);
  Label label = {float(solid.kind), seen.x, seen.y, fabsf(seen.z) * 2 * solid.half.x};
  if (solid.kind != DIE && solid.kind != PRINTED_DIE) return label;
  Vec up = to_own(solid, {0, 0, 1});
  int axis = longest_axis(up);
  Vec top = solid.axes[axis] * copysignf(1, part(up, axis));
  Vec sight = unit(solid.centre - scene.eye);
  Vec right = unit(cross(sight, scene.upright));
  Vec down = cross(sight, right);
  label.face = face_toward(up);
  label.tilt_across = dot(top, right);
  label.tilt_down = dot(top, down);
  label.up_across = right.z;
  label.up_down = down.z;
  Vec side = solid.axes[(axis + 1) % 3];
  Vec facing = side + top * (dot(side, sight) / (1 - dot(top, sight)));
  label.yaw = atan2f(dot(facing, down), dot(facing, right));
  label.lean = acosf(fminf(top.z, 1));
  label.hidden = -dot(top, sight) < 0.2f ? 1 : hidden_share(scene, number, axis, top);
  return label;
}

extern "C" int scene_bytes() { return sizeof(SceneRecord); }
extern "C" int finish_bytes() { return sizeof(Finish); }

extern "C" void draw(const Finish* finishes, const uint8_t* textures, const SceneRecord* record,
                     Vec* picture, Label* labels) {
  Stock stock = {finishes, textures};
  Scene scene(*record);
  std::vector<Shade> shades(SIDE * SIDE);
  for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
    shades[pixel] = shade_at(stock, scene, pixel % SIDE, pixel / SIDE);
  }
  for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
    picture[pixel] = pixel_light(stock, scene, shades.data(), pixel);
  }
  for (int number = 0; number < MOST_SOLIDS; number++) labels[number] = label_of(scene, number);
}
