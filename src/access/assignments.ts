import { z } from "zod";
import { type Invitation, offersOf } from "./invitations.ts";

export const Assignment = z.strictObject({
  assignment_kind: z.string(),
  role_key: z.string().nullable(),
  capability_key: z.string().nullable(),
  grant_kind: z.string().nullable(),
  group_id: z.string().nullable(),
  resource_type: z.string().nullable(),
  resource_id: z.string().nullable(),
});

/** What an invitation offers, as its sender and its reader are shown it. */
export function assignmentsOf(invitation: Invitation): z.input<typeof Assignment>[] {
  return offersOf(invitation).map((offer) => {
    const right = offer.kind === "group" ? undefined : offer;
    return {
      assignment_kind: offer.kind,
      role_key: right?.kind === "role" ? right.key : null,
      capability_key: right?.kind === "capability" ? right.key : null,
      grant_kind: right && right.kind !== "role" ? right.kind : null,
      group_id: offer.kind === "group" ? offer.group_id : null,
      resource_type: right?.resource_type ?? null,
      resource_id: right?.resource_id ?? null,
    };
  });
}
