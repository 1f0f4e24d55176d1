import { PATHS } from "./plan.ts";

/** The Lua with which Dovecot asks protocols/login-http.ts. What is not a clear answer is "try later". */
export function dovecotScript(root: string): string {
  return `local client

local function escape(text)
  return (text:gsub("%W", function(character) return ("%%%02X"):format(character:byte()) end))
end

-- The file is there only while the lookup service is, so no password goes to a port that it left.
local function post(path, form)
  local file = assert(io.open("${root}/${PATHS.loginEndpoint}"))
  local port, secret = file:read("l", "l")
  file:close()

  client = client or dovecot.http.client({ timeout = 10000, max_attempts = 2 })
  local request = client:request({ url = "http://127.0.0.1:" .. port .. path, method = "POST" })
  request:add_header("Authorization", secret)
  request:add_header("Form", form)
  local response = request:submit()
  return response:status(), response:payload()
end

function auth_password_verify(request, password)
  -- Dovecot trusts a connection from its own address even without TLS.
  if request.service == "imap" and request.secured ~= "TLS" then
    return dovecot.auth.PASSDB_RESULT_USER_DISABLED, { reason = "Use TLS." }
  end
  local form = "user=" .. escape(request.user) .. "&password=" .. escape(password)
  local _, status, session = pcall(post, "/login", form)
  if status == 200 then return dovecot.auth.PASSDB_RESULT_OK, { user = session } end
  if status == 404 then return dovecot.auth.PASSDB_RESULT_PASSWORD_MISMATCH, "" end
  return dovecot.auth.PASSDB_RESULT_INTERNAL_FAILURE, "The lookup failed: " .. tostring(status)
end

function auth_userdb_lookup(request)
  local _, status, quota = pcall(post, "/storage", "user=" .. escape(request.user))
  if status == 200 then return dovecot.auth.USERDB_RESULT_OK, { quota_rule = "*:bytes=" .. quota } end
  if status == 404 then return dovecot.auth.USERDB_RESULT_USER_UNKNOWN, "" end
  return dovecot.auth.USERDB_RESULT_INTERNAL_FAILURE, "The lookup failed: " .. tostring(status)
end
`;
}
