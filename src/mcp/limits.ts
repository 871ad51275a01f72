export const MAX_MESSAGE_BYTES = 16 * 2 ** 20;
/** Requests that arrive together advance in step, so all their results would be in memory at once. */
export const MAX_RUNNING_OVER_STDIO = 100;
export const MAX_ARGUMENT_DEPTH = 256;
/** Clients cut results near 25,000 tokens, and JSON full of digests runs at about two bytes a token. */
export const MAX_RESULT_BYTES = 48_000;
export const MAX_DESCRIPTION_BYTES = 2000;
export const RESOURCES_PER_PAGE = 500;
export const DEFAULT_REQUESTS_PER_SECOND = 10_000;

export const MESSAGE_TOO_LARGE = `the message is larger than the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MB`;
