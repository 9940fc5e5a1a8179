// The colour of each surface, before any light falls on it.
#pragma once
#include "rays.h"

constexpr float CHIP_THICKNESS = 0.175f;

struct Paint {
  Vec colour;  // In units of light.
  Vec normal;
  float gloss, roughness, clarity;
};

inline Vec as_light(Vec shown) { return shown * shown * (shown * 0.25f + grey(0.75f)); }

inline Vec texel(const Stock& stock, int texture, int column, int row) {
  const uint8_t* at =
      stock.textures + 3 * ((int64_t(texture) * TEXTURE_SIDE + row) * TEXTURE_SIDE + column);
  return Vec{float(at[0]), float(at[1]), float(at[2])} * (1 / 255.0f);
}

// A texture is centred on the origin, and mirrored beyond its edges.
inline Vec textured(const Stock& stock, int texture, float u, float v) {
  constexpr float LAST = TEXTURE_SIDE - 1.001f;
  u = LAST * fabsf(2 * fraction(u / (2 * LAST) + 0.75f) - 1);
  v = LAST * fabsf(2 * fraction(v / (2 * LAST) + 0.75f) - 1);
  int column = int(u);
  int row = int(v);
  Vec upper =
      mix(texel(stock, texture, column, row), texel(stock, texture, column + 1, row), u - column);
  Vec lower = mix(texel(stock, texture, column, row + 1),
                  texel(stock, texture, column + 1, row + 1), u - column);
  return mix(upper, lower, v - row);
}

// A place on one face of a die, and the way to it from the nearest pip, in that pip's radii.
struct OnFace {
  int axis, face;
  float u, v;
  float pip_u, pip_v, from_pip;
};

inline OnFace on_face(const Finish& finish, Vec own) {
  int axis = longest_axis(own);
  OnFace at = {axis, face_toward(own), part(own, (axis + 1) % 3), part(own, (axis + 2) % 3)};
  float radius = finish.pip_radii[at.face - 1];
  at.from_pip = FAR;
  for (int pip = 0; pip < at.face; pip++) {
    float u = (at.u - finish.pips[at.face - 1][pip][0]) / radius;
    float v = (at.v - finish.pips[at.face - 1][pip][1]) / radius;
    float distance = sqrtf(u * u + v * v);
    if (distance < at.from_pip) {
      at.pip_u = u;
      at.pip_v = v;
      at.from_pip = distance;
    }
  }
  return at;
}

inline bool is_inked(const Finish& finish, const OnFace& at) {
  if (at.from_pip >= 1) return false;
  switch (finish.pip_style) {
    case BIRDS_EYE:
      return fabsf(at.from_pip - 0.52f) > 0.14f;
    case BULLS_EYE:
      return fabsf(at.from_pip - 0.3f) > 0.08f && fabsf(at.from_pip - 0.68f) > 0.08f;
    case DOUGHNUT:
      return at.from_pip > 0.42f;
    default:
      return true;
  }
}

// The foil on a face is in x, and the key letters on the backs of its pips are in y.
inline Vec marks_at(const Stock& stock, const Finish& finish, const OnFace& at) {
  constexpr int CELL = TEXTURE_SIDE / 3;
  int column = int(fminf(fmaxf((at.u + 1) / 2, 0), 0.999f) * CELL);
  int row = int(fminf(fmaxf((at.v + 1) / 2, 0), 0.999f) * CELL);
  int place = at.face - 1;
  return texel(stock, finish.marks, place % 3 * CELL + column, place / 3 * CELL + row);
}

inline Paint die_paint(const Stock& stock, const Solid& die, const Hit& hit) {
  const Finish& finish = stock.finishes[die.finish];
  Vec own = to_own(die, hit.point - die.centre) * (1 / die.half.x);
  OnFace at = on_face(finish, own);
  Paint paint = {finish.body, hit.normal, die.gloss, die.roughness, finish.clarity};
  float twist = 8 * scrambled(die.texture) * own.z;
  float swirl = sinf(2.3f * own.x + 2 * sinf(3.1f * own.y + 1.7f * own.z) + twist);
  paint.colour = paint.colour + (grey(0.25f) + paint.colour * 0.5f) * (finish.marbling * swirl);
  if (at.u * at.u + at.v * at.v < finish.panel_radius * finish.panel_radius) {
    paint.colour = finish.panel;
  } else if (length(own) * die.half.x > die.reach - 0.003f) {
    paint.colour = paint.colour * fminf(finish.corner_shade, 1.15f);
  }
  if (finish.stamp > 0) {
    float foil = finish.stamp * marks_at(stock, finish, at).x;
    paint.colour = mix(paint.colour, finish.foil, foil);
    paint.clarity *= 1 - foil;
    paint.gloss *= 1 + 3 * foil;  // Foil flares where it catches a lamp.
  }
  if (is_inked(finish, at)) {
    paint.colour = finish.inks[at.face - 1];
    paint.clarity = 0;
  }
  // The drill cuts a little wider than the paint fills.
  if (at.from_pip < 1 + 0.12f * finish.pip_depth) {
    Vec slope = along((at.axis + 1) % 3, at.pip_u) + along((at.axis + 2) % 3, at.pip_v);
    paint.normal = unit(hit.normal - to_world(die, slope) * finish.pip_depth);
  }
  Vec grime =
      textured(stock, die.texture, (at.u + at.face) * die.texture_scale, at.v * die.texture_scale);
  paint.colour = as_light(mix(paint.colour, grime, die.texture_share));
  return paint;
}

inline Vec block_colour(const Stock& stock, const Solid& block, const Hit& hit) {
  Vec own = to_own(block, hit.point - block.centre) * block.texture_scale;
  int axis = longest_axis(to_own(block, hit.normal));
  Vec pattern =
      textured(stock, block.texture, part(own, (axis + 1) % 3), part(own, (axis + 2) % 3));
  return mix(block.colour, pattern, block.texture_share);
}

inline Vec chip_colour(const Stock& stock, const Solid& stack, const Hit& hit) {
  Vec own = to_own(stack, hit.point - stack.centre);
  float depth = fmaxf(stack.half.z - own.z, 0) / CHIP_THICKNESS;
  float out = sqrtf(own.x * own.x + own.y * own.y) / stack.half.x;
  if (out < stack.inlay) {
    float scale = stack.texture_scale;
    Vec pattern = textured(stock, stack.texture, own.x * scale, own.y * scale);
    return mix(stack.trim, pattern, stack.texture_share);
  }
  if (stack.spots == 0) return stack.colour;
  float turn = atan2f(own.y, own.x) / (2 * PI) + scrambled(int(depth) + stack.texture);
  float aside = fabsf(fraction(turn * stack.spots) - 0.5f) * 2 * PI * out / stack.spots;
  bool spotted = aside < stack.spot_width && out > 1 - stack.spot_depth;
  if (stack.round_spots > 0) {
    float inward = out - (1 - stack.spot_depth);
    spotted = aside * aside + inward * inward < stack.spot_width * stack.spot_width;
  }
  bool seam = depth > 0.5f && fraction(depth) < 0.15f;
  return (spotted ? stack.trim : stack.colour) * (seam ? 0.55f : 1);
}

// A layout prints a die as a rounded square, filled or in outline.
inline Vec printed_over(const Stock& stock, const Solid& print, Vec point, Vec cloth) {
  Vec own = to_own(print, point - print.centre) * (1 / print.half.x);
  Vec up = to_own(print, {0, 0, 1});
  Vec flat = own - up * dot(own, up);
  float rounding = print.rounding / print.half.x;
  float core = 1 - rounding;
  float outside =
      length({beyond(flat.x, core), beyond(flat.y, core), beyond(flat.z, core)}) - rounding;
  if (outside > 0) return cloth;
  const Finish& finish = stock.finishes[print.finish];
  OnFace at = on_face(finish, flat + up * 1.01f);
  if (is_inked(finish, at) || outside > -print.spot_depth) {
    return mix(finish.inks[at.face - 1], cloth, print.texture_share);
  }
  return mix(finish.body, cloth, print.inlay > 0 ? 1 : print.texture_share);
}

inline Vec cloth_colour(const Stock& stock, const Scene& scene, Vec point) {
  float cosine = scene.cloth_cosine;
  float sine = scene.cloth_sine;
  Vec colour = textured(stock, scene.cloth, point.x * cosine - point.y * sine,
                        point.x * sine + point.y * cosine);
  for (uint32_t left = scene.printed; left; left &= left - 1) {
    colour = printed_over(stock, scene.solids[__builtin_ctz(left)], point, colour);
  }
  return colour;
}

inline Paint paint_at(const Stock& stock, const Scene& scene, const Hit& hit) {
  if (hit.what == CLOTH) {
    return {as_light(cloth_colour(stock, scene, hit.point)), hit.normal, scene.polish, 0.06f, 0};
  }
  const Solid& solid = scene.solids[hit.what];
  if (solid.kind == DIE) return die_paint(stock, solid, hit);
  Vec colour =
      solid.kind == CHIPS ? chip_colour(stock, solid, hit) : block_colour(stock, solid, hit);
  return {as_light(colour), hit.normal, solid.gloss, solid.roughness, 0};
}
