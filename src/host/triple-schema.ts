import { z } from "zod";

/** A triple as callers and other servers give it. */
export const tripleSchema = z.object({
  subject: z.string(),
  predicate: z.string(),
  object: z.union([z.string(), z.number(), z.boolean()]),
  negated: z.boolean().optional(),
});
