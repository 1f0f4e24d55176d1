export interface ProgramTables {
  program_sessions: {
    credential_id: string;
    /** The caller's `session_id`. */
    name: string;
    /** The length of `variables`. */
    size: number;
    expires_at: string;
    variables: string;
  };
  /** Programs with an idempotency key that have not ended. */
  program_runs: { id: string; credential_id: string; key: string; alive_until: string };
  /** What those programs have committed so far. `record` is JSON, without secrets. */
  program_writes: { run_id: string; call_index: number; record: string };
}
