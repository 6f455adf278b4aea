countout_study::contenders! {
    crate::problem::Cards:
    stack_insert,
    halving,
    queue,
    closed_form,
}
