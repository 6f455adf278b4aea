countout_study::contenders! {
    crate::problem::Balloons:
    full_rotation,
    modulo_rotation,
    ring_buffer,
    vec_remove,
    fenwick,
    indexset,
    wide_tree,
}
