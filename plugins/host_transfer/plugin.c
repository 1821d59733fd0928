/* Reads, writes and maps: every way that data pass between the host and a memory object. */
#include "illegal_creation.h"
#include "illegal_maps.h"
#include "maps.h"
#include "own_pointer.h"
#include "throughput.h"
#include "transfers.h"

#include <clgauge/kit.h>

CG_PLUGIN("host_transfer", "Reads, writes and maps of buffers, rectangles and images",
          CG_TEST("range", "One read or write of a buffer, as the parameters give it",
                  .run = transfer_range, .params = range_params,
                  .sweep = "op = all; blocking = all; size = 1..1MiB*16~1; src = 0, 1; dst = 0, 3"),
          CG_TEST("rect", "One read or write of a rectangle, as the parameters give it",
                  .run = transfer_rect, .params = rect_params,
                  .sweep = "op = all; blocking = all; height = 1, 13; depth = 1, 5; src_x = 0, 1"),
          CG_TEST("image", "One read or write of an image, as the parameters give it",
                  .run = transfer_by_type, .params = image_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "op = all; blocking = all; type = all"),
          CG_TEST("random", "Reads or writes with random regions, pitches and host addresses",
                  .run = transfer_by_type, .params = random_params,
                  .sweep = "op = all; type = all; traits = all; draw = 1..8"),
          CG_TEST("round_trip", "A whole image written and read back, at the Khronos suite's sizes",
                  .run = round_trip, .params = round_trip_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; format = all; limit = 16MiB"),
          CG_TEST("own_pointer",
                  "Reads or writes of a USE_HOST_PTR object through that same pointer",
                  .run = transfer_in_place, .params = own_pointer_params,
                  .sweep = "op = all; type = all; draw = 1..4"),
          CG_TEST("map", "One map and its unmap, as the parameters give them", .run = map_regions,
                  .params = map_params, .sweep = "type = all; flags = all; blocking = all"),
          CG_TEST("random_map", "Maps of random regions, one after another", .run = map_regions,
                  .params = random_map_params, .sweep = "type = all; flags = all; traits = all"),
          CG_TEST("several_maps", "Maps that are open at once: readers overlap, and writers do not",
                  .run = map_several, .params = several_maps_params,
                  .sweep = "type = all; flags = all; draw = 1..4"),
          CG_TEST("flat_map", "The slice pitch of a mapped 1D or 2D image is optional, and 0",
                  .run = map_flat_image, .params = flat_map_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = 2d, 1d, 1d_buffer"),
          CG_TEST("illegal", "Reads and writes that must be refused", .run = refuse_transfer,
                  .params = illegal_params, .sweep = "rule = all; op = all; type = 2d, rect"),
          CG_TEST("illegal_map", "Maps that must be refused", .run = refuse_map,
                  .params = illegal_map_params, .sweep = "rule = all; type = 2d, buffer"),
          CG_TEST("illegal_unmap", "Unmaps that must be refused", .run = refuse_unmap,
                  .params = illegal_unmap_params, .sweep = "rule = all; type = 2d, buffer"),
          CG_TEST("illegal_buffer", "Buffers that must not be made", .run = refuse_buffer,
                  .params = illegal_buffer_params, .sweep = "rule = all"),
          CG_TEST("illegal_sub_buffer", "Sub-buffers that must not be made",
                  .run = refuse_sub_buffer, .params = illegal_sub_buffer_params,
                  .sweep = "rule = all"),
          CG_TEST("illegal_image", "Images that must not be made", .run = refuse_image,
                  .params = illegal_image_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "rule = all; type = all"),
          THROUGHPUT_TESTS)
