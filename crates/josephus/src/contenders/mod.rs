countout_study::contenders! {
    crate::boj::Josephus:
    alive_scan,
    queue,
    deque_rotate,
    vec_remove,
    fenwick,
    indexset,
    blocked_tree,
    packed_tree,
    wide_tree,
    tuned,
}
