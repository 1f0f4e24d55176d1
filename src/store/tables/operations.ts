export interface OperationTables {
  settings: { name: string; value: string };
  audit_events: {
    id: string;
    created_at: string;
    account_id: string | null;
    request_id: string;
    function: string;
    interface: string;
    subject_type: string;
    subject_id: string;
    resource_type: string | null;
    resource_id: string | null;
    /** The id in the result, such as that of what was made. */
    result_id: string | null;
    /** JSON, without secrets. */
    arguments: string;
    /** Null when the write was made. */
    error_code: string | null;
  };
  idempotency_keys: {
    credential_id: string;
    key: string;
    /** A hash of the request, to tell a repeat from a reuse. */
    fingerprint: string;
    /** JSON, without secrets. Null until the first request ends. */
    reply: string | null;
    created_at: string;
    expires_at: string;
  };
  jobs: {
    id: string;
    kind: string;
    /** JSON. */
    payload: string;
    /** When it is next due. Claiming a job moves this past the time allowed for running it. */
    run_at: string;
    attempts: number;
    last_error: string | null;
    created_at: string;
  };
}
