countout_study::contenders! {
    crate::boj::Balloons:
    full_rotation,
    modulo_rotation,
    ring_buffer,
    deque_rotate,
    vec_remove,
    fenwick,
    indexset,
    blocked_tree,
    packed_tree,
    wide_tree,
}
