// Vectors, which also serve as colours, and random numbers.
#pragma once
#include <cmath>
#include <cstdint>

constexpr float PI = 3.14159265f;

struct Vec {
  float x, y, z;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, float times) { return {a.x * times, a.y * times, a.z * times}; }
inline Vec operator/(Vec a, Vec b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
inline Vec grey(float level) { return {level, level, level}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec a) { return sqrtf(dot(a, a)); }
inline Vec unit(Vec a) { return a * (1 / (length(a) + 1e-12f)); }
inline Vec mix(Vec a, Vec b, float share) { return a + (b - a) * share; }
inline float fraction(float value) { return value - floorf(value); }
inline float part(Vec a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

inline Vec along(int axis, float size) {
  return {axis == 0 ? size : 0, axis == 1 ? size : 0, axis == 2 ? size : 0};
}

inline int longest_axis(Vec a) {
  if (fabsf(a.x) > fabsf(a.y) && fabsf(a.x) > fabsf(a.z)) return 0;
  return fabsf(a.y) > fabsf(a.z) ? 1 : 2;
}

inline Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vec reflected(Vec heading, Vec normal) {
  return heading - normal * (2 * dot(heading, normal));
}

// A number from 0 to 1 that looks random, and depends on the key alone.
inline float scrambled(uint32_t key) {
  key = (key ^ (key >> 16)) * 0x7feb352du;
  key = (key ^ (key >> 15)) * 0x846ca68bu;
  return ((key ^ (key >> 16)) >> 8) / 16777216.0f;
}

// One of a set of samples. Together they cover each choice evenly, which keeps the noise down.
struct Sample {
  uint32_t set;
  int number, count;

  float first(int choice) const {
    return fraction((number + 0.5f) / count + scrambled(set * 32 + 2 * choice));
  }

  float second(int choice) const {
    return fraction(number * 0.618034f + scrambled(set * 32 + 2 * choice + 1));
  }

  // A direction near `middle`. With a spread of 1, it is where a matt surface takes light from.
  Vec around(Vec middle, float spread, int choice) const {
    Vec across = unit(cross(middle, fabsf(middle.x) < 0.7f ? Vec{1, 0, 0} : Vec{0, 1, 0}));
    float out = spread * sqrtf(first(choice));
    float angle = 2 * PI * second(choice);
    Vec aside = across * cosf(angle) + cross(middle, across) * sinf(angle);
    return middle * sqrtf(fmaxf(1 - out * out, 0)) + aside * out;
  }
};
