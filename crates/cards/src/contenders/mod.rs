countout_study::contenders! {
    crate::boj::Cards:
    stack_insert,
    halving,
    queue,
    closed_form,
}
