// What a scene is made of. records.py lays out the same fields in the same order.
// Lengths are in die edges, the cloth is the plane z = 0, and colours are as a screen shows them.
#pragma once
#include "vectors.h"

constexpr int SIDE = 160;
constexpr int TEXTURE_SIDE = 256;
constexpr int MOST_SOLIDS = 24;
constexpr int LAMPS = 3;

enum Kind { NOTHING, DIE, PRINTED_DIE, BLOCK, CHIPS };
enum PipStyle { SOLID, BIRDS_EYE, BULLS_EYE, DOUGHNUT };

// How a die is painted. Its lengths are in half-edges, and the arrays go by face.
struct Finish {
  Vec body, inks[6], panel;
  float pip_radii[6], pips[6][6][2];
  float pip_depth, panel_radius, marbling, corner_shade, clarity;
  int pip_style;
  int marks;    // This texture holds a casino's stamps, as markings.py lays them out.
  float stamp;  // This is how boldly they show.
  Vec foil;
};

// A box with rounded edges, which may be round enough for a finger or a ball, or a stack of chips.
struct Solid {
  int kind;
  Vec centre, axes[3], half;
  float rounding;
  float reach;  // The radius of a sphere that holds it, and that trims a die's corners.
  float gloss, roughness;
  int finish;
  int texture;
  float texture_scale, texture_share;
  Vec colour, trim;
  float spots, spot_width, spot_depth, round_spots, inlay;
};

struct Lamp {
  Vec toward, colour;
  float spread;
};

struct SceneRecord {
  Vec eye, target;
  Vec across, down;  // One pixel's step at the target, however the picture is squeezed.
  Vec upright;       // The direction of the picture's top, before any squeeze.
  Lamp lamps[LAMPS];
  Vec ambient;
  int sky, cloth;
  float cloth_scale, cloth_angle, polish;
  // What lies further than `mirror_at` toward `to_mirror` is seen in a mirror, which tints it.
  Vec to_mirror, mirror_tint;
  float mirror_at;
  int count;
  Solid solids[MOST_SOLIDS];
};

// The record, with what every ray needs worked out once.
struct Scene : SceneRecord {
  // The sphere round each solid, laid out so that the processor tries eight at a time.
  float x[MOST_SOLIDS] = {}, y[MOST_SOLIDS] = {}, z[MOST_SOLIDS] = {}, radius[MOST_SOLIDS] = {};
  uint32_t in_the_way = 0;  // A bit for each solid that a ray can meet.
  uint32_t printed = 0;
  float cloth_cosine, cloth_sine;

  explicit Scene(const SceneRecord& record) : SceneRecord(record) {
    for (int number = 0; number < count; number++) {
      const Solid& solid = solids[number];
      x[number] = solid.centre.x;
      y[number] = solid.centre.y;
      z[number] = solid.centre.z;
      radius[number] = solid.reach;
      (solid.kind == PRINTED_DIE ? printed : in_the_way) |= 1u << number;
    }
    cloth_cosine = cosf(cloth_angle) * cloth_scale;
    cloth_sine = sinf(cloth_angle) * cloth_scale;
  }
};

// What the scenes share.
struct Stock {
  const Finish* finishes;
  const uint8_t* textures;
};

// What is true of one solid in the picture.
struct Label {
  float kind, x, y, edge, face;
  float tilt_across, tilt_down;  // The top face's normal, as seen along the line of sight.
  float lean;                    // From the cloth, in radians.
  float hidden;                  // The share of the top face that is covered or out of the picture.
  float yaw;                     // Of the top face's edges, were it turned to face the camera.
  float up_across, up_down;      // The cloth's normal, seen in the same way as the tilt.
};

inline int face_toward(Vec own) {
  int axis = longest_axis(own);
  return part(own, axis) > 0 ? 3 - axis : 4 + axis;
}
