export interface SendCountTables {
  /** No foreign key: deleting and restoring a mailbox must not reset what it has sent. */
  send_counts: {
    mailbox_id: string;
    /** The time up to its minutes, such as `2000-01-01T00:00`. */
    minute: string;
    recipients: number;
  };
}
