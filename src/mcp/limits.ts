export const MAX_MESSAGE_BYTES = 16 * 2 ** 20;
/** At any of these, no more input is read: requests with no reply yet, their size, and replies that the client has not read. */
export const STDIO_LIMITS = { requests: 100, requestBytes: 32 * 2 ** 20, replyBytes: 16 * 2 ** 20 } as const;
export const MAX_ARGUMENT_DEPTH = 256;
/** Clients cut results near 25,000 tokens, and JSON full of digests runs at about two bytes a token. */
export const MAX_RESULT_BYTES = 48_000;
export const MAX_DESCRIPTION_BYTES = 2000;
export const RESOURCES_PER_PAGE = 500;
export const DEFAULT_REQUESTS_PER_SECOND = 10_000;

export const MESSAGE_TOO_LARGE = `the message is larger than the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MB`;
