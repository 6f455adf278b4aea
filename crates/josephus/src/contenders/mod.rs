countout_study::contenders! {
    crate::problem::Josephus:
    alive_scan,
    queue,
    vec_remove,
    fenwick,
    indexset,
    wide_tree,
    tuned,
}
