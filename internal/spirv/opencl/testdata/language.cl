// The builtins that are part of the language, and so have no declaration in opencl-c.h.

kernel void pipes(read_only pipe int4 in, write_only pipe int4 out, global int *result) {
  int4 packet;
  read_pipe(in, &packet);
  write_pipe(out, &packet);
  reserve_id_t id = reserve_read_pipe(in, 2);
  read_pipe(in, id, 0, &packet);
  commit_read_pipe(in, id);
  id = reserve_write_pipe(out, 2);
  write_pipe(out, id, 1, &packet);
  commit_write_pipe(out, id);
  work_group_commit_read_pipe(in, work_group_reserve_read_pipe(in, 1));
  work_group_commit_write_pipe(out, work_group_reserve_write_pipe(out, 1));
  sub_group_commit_read_pipe(in, sub_group_reserve_read_pipe(in, 1));
  sub_group_commit_write_pipe(out, sub_group_reserve_write_pipe(out, 1));
  *result = get_pipe_num_packets(in) + get_pipe_num_packets(out) + get_pipe_max_packets(in) + get_pipe_max_packets(out);
}

kernel void enqueue(global int *result, queue_t queue) {
  int x = *result;
  clk_event_t events[2];
  ndrange_t range = ndrange_1D(1);
  enqueue_kernel(queue, 0, range, ^{ result[1] = x; });
  enqueue_kernel(queue, 0, range, ^(local void *a, local void *b) { result[2] = x; }, 4u, 8u);
  enqueue_kernel(queue, 0, range, 0, NULL, &events[0], ^{ result[3] = x; });
  enqueue_kernel(queue, 0, range, 1, events, &events[1], ^(local void *a) { result[4] = x; }, 4u);
  *result = get_kernel_work_group_size(^{}) + get_kernel_preferred_work_group_size_multiple(^{}) +
            get_kernel_sub_group_count_for_ndrange(range, ^{}) + get_kernel_max_sub_group_size_for_ndrange(range, ^{});
}

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void others(global float4 *result, local float4 *staged, read_only image2d_t image) {
  generic float4 *any = result;
  event_t copies[2] = {async_work_group_copy(staged, result, 1, 0), async_work_group_copy(staged + 1, result, 1, 0)};
  wait_group_events(2, copies);
  *result = read_imagef(image, nearest, (int2)(0)) + (to_global(any) != 0) + (to_local(any) != 0) + (to_private(any) != 0);
  printf("%s %v4hlf %d\n", "texel", *result, 1);
}
