/** A fault that whoever runs the program can mend. Its message is shown alone, with no stack trace. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}
