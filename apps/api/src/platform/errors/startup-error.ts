/** A fault that the operator can fix. Its message is all they need, so it is shown without a stack. */
export class StartupError extends Error {}
