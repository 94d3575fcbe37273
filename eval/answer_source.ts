import { isJevName } from "../lib/model/names.ts";
import type { ReplyOrigin } from "../lib/model/recordings.ts";

/** Whose answers some figures rest on. */
export interface AnswerSource {
  model: string;
  is_jev: boolean;
  /** Some came from an address other than TypeSafe's, so the name is only that server's word. */
  custom_endpoint: boolean;
}

export function answerSourceOf(
  model: string,
  replies: readonly Pick<ReplyOrigin, "endpoint">[],
): AnswerSource {
  const isCustom = replies.some(({ endpoint }) => endpoint !== "typesafe");
  return { model, is_jev: !isCustom && isJevName(model), custom_endpoint: isCustom };
}
