import { isIPv6 } from "node:net";
import { FORWARD_DOMAIN, MAILBOX_DOMAIN } from "../answers/internal-addresses.ts";
import type { TableName } from "../answers/tables.ts";
import { type Endpoint, LARGEST_MESSAGE, PATHS, type Plan } from "./plan.ts";

/** Postfix's main.cf, for a mail folder that it sees at `root`. */
export function mainCf(plan: Plan, root: string): string {
  const table = (name: TableName) => `socketmap:unix:${root}/${PATHS.tables}:${name}`;
  const spamMilter = plan.spamMilter ? `inet:${hostAndPort(plan.spamMilter)}` : "";
  const hosts = [plan.outbound, plan.spamMilter].map((to) =>
    typeof to === "object" ? to.host : "",
  );

  return `compatibility_level = 3.7
queue_directory = ${root}/${PATHS.queue}
data_directory = ${root}/${PATHS.postfixData}
maillog_file = /dev/stdout
myhostname = ${plan.mailHost}
inet_protocols = ${[...plan.listen, ...hosts].some(isIPv6) ? "all" : "ipv4"}
enable_long_queue_ids = yes
message_size_limit = ${LARGEST_MESSAGE}
notify_classes =

# No system user gets mail, and no network is trusted.
mydestination =
mynetworks =
relay_domains =
alias_maps =
alias_database =
local_recipient_maps =
local_transport = error:5.1.2 There are no system mailboxes here
local_header_rewrite_clients =

# An address is taken as written. Dovecot's LMTP has no SMTPUTF8.
allow_percent_hack = no
swap_bangpath = no
smtputf8_enable = no

# Boxwright turns each recipient into mailbox ids and forwarded copies, each of them once.
virtual_alias_domains = !${MAILBOX_DOMAIN}, !${FORWARD_DOMAIN}, ${table("domains")}
# Postfix looks its results up again. The pattern spares those a trip: their domains have no dot.
virtual_alias_maps = pipemap:{ regexp:{ {/^(.+@[^@]+[.][^@]+)$$/ $$1} }, ${table("recipients")} }
virtual_mailbox_domains =
enable_original_recipient = no
show_user_unknown_table_name = no
transport_maps = inline:{
  {${MAILBOX_DOMAIN} = lmtp:unix:${root}/${PATHS.dovecotData}/lmtp},
  {${FORWARD_DOMAIN} = forward:unix:private/forwarded} }
forward_destination_recipient_limit = 1
lmtp_dns_support_level = disabled

# Mail that an outage held up is tried again soon, then less and less often.
queue_run_delay = 5s
minimal_backoff_time = 5s
transport_retry_time = 5s
service_throttle_time = 5s

internal_addresses = inline:{
  {${MAILBOX_DOMAIN} = REJECT No such domain}, {${FORWARD_DOMAIN} = REJECT No such domain} }
smtpd_helo_required = yes
smtpd_peername_lookup = ${plan.outbound === "direct" ? "yes" : "no"}
disable_vrfy_command = yes
smtpd_etrn_restrictions = reject
smtpd_sender_restrictions = check_sender_access $internal_addresses
smtpd_relay_restrictions = reject_unauth_destination
smtpd_recipient_restrictions = check_recipient_access $internal_addresses,
  reject_non_fqdn_recipient, $quota_check
smtpd_end_of_data_restrictions = $quota_check
quota_check = check_policy_service unix:${root}/${PATHS.quota}

# Against SMTP smuggling.
smtpd_forbid_bare_newline = normalize
smtpd_forbid_bare_newline_exclusions =
smtpd_forbid_unauth_pipelining = yes
smtpd_data_restrictions = reject_unauth_pipelining
smtpd_discard_ehlo_keywords = silent-discard, chunking, dsn, etrn

smtpd_tls_chain_files = ${root}/${PATHS.key}, ${root}/${PATHS.certificate}
smtpd_tls_security_level = may
smtpd_tls_mandatory_protocols = >=TLSv1.2
smtpd_tls_auth_only = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = ${root}/${PATHS.dovecotData}/sasl

# Ours comes last, so that it signs and counts only what the spam filter let through.
milter_default_action = tempfail
smtpd_milters = ${spamMilter}
submission_milters = ${spamMilter} unix:${root}/${PATHS.submission}

# Recoding a body, or breaking a long line, would change the message and so void its signature.
disable_mime_output_conversion = yes
smtp_line_length_limit = 0
lmtp_line_length_limit = 0
smtp_tls_security_level = may
${outboundSettings(plan.outbound)}
`;
}

function outboundSettings(outbound: Plan["outbound"]): string {
  if (outbound === "direct") return "default_transport = smtp";
  const transport =
    outbound === "off"
      ? "error:5.7.1 This server sends no mail outside"
      : `smtp:[${isIPv6(outbound.host) ? "ipv6:" : ""}${outbound.host}]:${outbound.port}`;
  return `default_transport = ${transport}\nsmtp_dns_support_level = disabled`;
}

/** Postfix's master.cf. Nothing is chrooted, and there is no `pickup`: local programs cannot send. */
export function masterCf(plan: Plan, root: string): string {
  const listeners = (port: number, options = "") =>
    plan.listen
      .filter(() => port !== 0)
      .map((host) => `${hostAndPort({ host, port })} inet n - n - - smtpd${options}\n`)
      .join("");
  const submission = (tls: string) => `
  -o syslog_name=postfix/submission
  -o smtpd_tls_security_level=encrypt
  -o smtpd_tls_wrappermode=${tls === "implicit" ? "yes" : "no"}
  -o smtpd_sasl_auth_enable=yes
  -o smtpd_relay_restrictions=permit_sasl_authenticated,reject
  -o smtpd_milters=$submission_milters
  -o milter_macro_daemon_name=ORIGINATING
  -o local_header_rewrite_clients=permit_sasl_authenticated`;

  return `${listeners(plan.smtpPort)}
${listeners(plan.submissionPort, submission("starttls"))}
${listeners(plan.smtpsPort, submission("implicit"))}
# Forwarded copies come back in here for their SRS sender. Only Postfix's LMTP client can reach a
# Unix socket, and with one recipient LMTP differs from SMTP in its greeting alone.
forward unix - - n - - lmtp
  -o syslog_name=postfix/forward
forwarded unix y - n - - smtpd
  -o syslog_name=postfix/forwarded
  -o { smtpd_command_filter = regexp:{ {/^LHLO (.*)/ EHLO $$1} } }
  -o smtpd_tls_security_level=none
  -o smtpd_peername_lookup=no
  -o smtpd_client_connection_count_limit=0
  -o smtpd_sender_restrictions=
  -o smtpd_relay_restrictions=check_client_access,static:OK,reject
  -o smtpd_recipient_restrictions=
  -o smtpd_end_of_data_restrictions=
  -o smtpd_milters=unix:${root}/${PATHS.forwarding}
  -o cleanup_service_name=forwarded-cleanup
forwarded-cleanup unix n - n - 0 cleanup
  -o { header_checks = regexp:{ {/^Received: .*@${FORWARD_DOMAIN}>/ IGNORE} } }

cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
lmtp unix - - n - - lmtp
showq unix n - n - - showq
error unix - - n - - error
retry unix - - n - - error
discard unix - - n - - discard
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
`;
}

function hostAndPort({ host, port }: Endpoint): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
