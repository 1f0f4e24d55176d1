/** Every capability that can be granted, and what it allows. */
export const CAPABILITIES = {
  "client.view": "Read a client",
  "client.manage": "Rename and delete a client",
  "account.view": "Read an account",
  "account.manage":
    "Rename and delete an account; on a client, also add accounts and set their status",
  "auth.manage": "Manage service accounts, groups, invitations, roles and grants",
  "audit.view": "Read the audit trail",
  "workspace.view": "Read workspaces",
  "workspace.manage": "Add, rename and delete workspaces, and move domains between them",
  "domain.view": "Read domains, and list and check their DNS records",
  "domain.manage": "Update and verify domains",
  "domain.create": "Add domains",
  "domain.delete": "Delete domains",
  "dkim.manage": "Rotate DKIM keys",
  "mailbox.view": "Read mailboxes and their aliases",
  "mailbox.manage": "Update, pause and resume mailboxes",
  "mailbox.create": "Add and restore mailboxes",
  "mailbox.delete": "Delete mailboxes",
  "mailbox.reset_password": "Reset mailbox passwords",
  "alias.manage": "Add and delete aliases and catch-alls",
  "forwarding.view": "Read forwarding",
  "forwarding.manage": "Add, switch and delete forwarding",
  "credential.view": "List master passwords",
  "credential.manage": "Add, change and delete master passwords",
  "tag.view": "Read tags",
  "tag.manage": "Add, change, assign and delete tags",
  "routing.view": "Explain where mail to an address goes",
  "send_limit.view": "Read send limits",
  "send_limit.manage": "Set send limits",
} as const;

export type Capability = keyof typeof CAPABILITIES;

export const CAPABILITY_KEYS = Object.keys(CAPABILITIES) as [Capability, ...Capability[]];
