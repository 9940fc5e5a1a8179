// Draws scenes and labels them. tracing.py builds and calls this.
#include "light.h"

constexpr float MIDDLE = (SIDE - 1) / 2.0f;

ANYWHERE Vec pixel_light(const Stock& stock, const Scene& scene, int pixel, int samples) {
  Vec sum = grey(0);
  for (int number = 0; number < samples; number++) {
    Sample sample = {uint32_t(pixel + scene.cloth * SIDE * SIDE), number, samples};
    float x = pixel % SIDE - MIDDLE + sample.first(PIXEL_CHOICE) - 0.5f;
    float y = pixel / SIDE - MIDDLE + sample.second(PIXEL_CHOICE) - 0.5f;
    Vec heading = unit(scene.target + scene.across * x + scene.down * y - scene.eye);
    sum = sum + light_along(stock, scene, heading, sample);
  }
  return sum * (1.0f / samples);
}

// Where a point is in the picture, and in z how many pixels an edge is there.
ANYWHERE Vec projected(const Scene& scene, Vec point) {
  Vec forward = scene.target - scene.eye;
  Vec sheet = cross(scene.across, scene.down);
  float nearness = dot(forward, sheet) / dot(point - scene.eye, sheet);
  Vec on_sheet = (point - scene.eye) * nearness - forward;
  float x = dot(cross(on_sheet, scene.down), sheet) / dot(sheet, sheet);
  float y = dot(cross(scene.across, on_sheet), sheet) / dot(sheet, sheet);
  return {x + MIDDLE, y + MIDDLE, nearness / sqrtf(length(sheet))};
}

ANYWHERE float hidden_share(const Scene& scene, int number, int axis, Vec top) {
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

ANYWHERE Label label_of(const Scene& scene, int number) {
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
  label.face = face_toward(up);
  label.tilt_across = dot(top, right);
  label.tilt_down = dot(top, cross(sight, right));
  label.lean = acosf(fminf(top.z, 1));
  label.hidden = -dot(top, sight) < 0.2f ? 1 : hidden_share(scene, number, axis, top);
  return label;
}

ANYWHERE void draw_pixel(Stock stock, const Scene* scenes, int scene, int pixel, int samples,
                         Vec* pictures, Label* labels) {
  pictures[int64_t(scene) * SIDE * SIDE + pixel] =
      pixel_light(stock, scenes[scene], pixel, samples);
  if (pixel < MOST_SOLIDS) labels[scene * MOST_SOLIDS + pixel] = label_of(scenes[scene], pixel);
}

#ifdef __CUDACC__
// Threads take square tiles, whose rays meet the same things and so keep in step.
__global__ void draw_tile(Stock stock, const Scene* scenes, int samples, Vec* pictures,
                          Label* labels) {
  int pixel =
      (blockIdx.y * blockDim.y + threadIdx.y) * SIDE + blockIdx.x * blockDim.x + threadIdx.x;
  draw_pixel(stock, scenes, blockIdx.z, pixel, samples, pictures, labels);
}
#endif

extern "C" int scene_bytes() { return sizeof(Scene); }
extern "C" int finish_bytes() { return sizeof(Finish); }

// Gives 0, or CUDA's number for what went wrong.
extern "C" int draw(const Finish* finishes, const uint8_t* textures, const Scene* scenes, int count,
                    int samples, Vec* pictures, Label* labels) {
  Stock stock = {finishes, textures};
#ifdef __CUDACC__
  draw_tile<<<dim3(SIDE / 8, SIDE / 16, count), dim3(8, 16)>>>(stock, scenes, samples, pictures,
                                                               labels);
  return cudaGetLastError();
#else
  for (int scene = 0; scene < count; scene++) {
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
      draw_pixel(stock, scenes, scene, pixel, samples, pictures, labels);
    }
  }
  return 0;
#endif
}
