/** A row that is past its `expires_at` is never read again, and may be deleted. */
export interface OAuthTables {
  oauth_clients: {
    id: string;
    name: string;
    /** A JSON list. */
    redirect_uris: string;
    auth_method: "none" | "client_secret_basic" | "client_secret_post";
    secret_hash: string | null;
    created_at: string;
    /** Null until a user allows it. */
    allowed_at: string | null;
    /** Always later than that of its connections. */
    expires_at: string;
  };
  /** A user's consent to a client. */
  oauth_connections: {
    /** The row in `tokens` that holds its user, bounds and expiry, and whose deletion ends it. */
    id: string;
    client_id: string;
    redirect_uri: string;
    created_at: string;
    /** When it was last given an access token. */
    refreshed_at: string | null;
  };
  /** Sign-ins in progress, authorization codes and refresh tokens. */
  oauth_records: {
    kind: string;
    /** Of the record's id, which is the secret that its holder presents. */
    hash: string;
    connection_id: string | null;
    /** JSON. */
    payload: string;
    consumed_at: string | null;
    expires_at: string;
  };
}
