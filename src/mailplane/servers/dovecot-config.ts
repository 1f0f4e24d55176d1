import { MAIL_USER, PATHS, type Plan } from "./plan.ts";

const SPECIAL_FOLDERS = ["Archive", "Drafts", "Junk", "Sent", "Trash"];

/** Dovecot 2.3's dovecot.conf, for a mail folder that it sees at `root`. */
export function dovecotConf(plan: Plan, root: string): string {
  const socketFor = (user: string, name: string) => `unix_listener ${name} {
    user = ${user}
    mode = 0600
  }`;
  const folders = SPECIAL_FOLDERS.map(
    (name) => `mailbox ${name} {
    special_use = \\${name}
    auto = subscribe
  }`,
  );

  return `base_dir = ${root}/${PATHS.dovecotData}
state_dir = ${root}/${PATHS.dovecotData}
log_path = /dev/stderr
log_timestamp = ""
hostname = ${plan.mailHost}
postmaster_address = postmaster@${plan.mailHost}
protocols = imap lmtp
listen = ${plan.listen.join(", ")}

ssl = required
ssl_min_protocol = TLSv1.2
ssl_cert = <${root}/${PATHS.certificate}
ssl_key = <${root}/${PATHS.key}

auth_mechanisms = plain login
# Boxwright judges names.
auth_username_chars =
passdb {
  driver = lua
  args = file=${root}/${PATHS.script} blocking=yes
}
userdb {
  driver = lua
  args = file=${root}/${PATHS.script} blocking=no
}

mail_uid = ${MAIL_USER}
mail_gid = ${MAIL_USER}
first_valid_uid = 1
# Every name is a mailbox's id, up to its "@".
mail_home = ${root}/${PATHS.mailboxes}/%n
mail_location = maildir:~/Maildir
mail_plugins = quota quota_clone
lmtp_hdr_delivery_address = none
lmtp_add_received_header = no
namespace inbox {
  inbox = yes
  separator = /
  ${folders.join("\n  ")}
}
protocol imap {
  mail_plugins = $mail_plugins imap_quota
  mail_max_userip_connections = 50
}

plugin {
  quota = count:Mailbox
  quota_vsizes = yes
  quota_grace = 0
  quota_clone_dict = proxy:${root}/${PATHS.usage}:usage
  quota_status_success = DUNNO
  quota_status_nouser = DUNNO
  quota_status_overquota = 552 5.2.2 The mailbox is full
}

service imap-login {
  inet_listener imap {
    port = ${plan.imapPort}
  }
  inet_listener imaps {
    port = ${plan.imapsPort}
  }
  process_limit = 1000
}
service auth {
  client_limit = 2500
  ${socketFor(MAIL_USER, "auth-userdb")}
  ${socketFor("postfix", "sasl")}
}
service auth-worker {
  user = $default_internal_user
}
service anvil {
  client_limit = 2500
}
service stats {
  client_limit = 2500
  unix_listener stats-writer {
    user = ${MAIL_USER}
  }
}
service lmtp {
  user = ${MAIL_USER}
  ${socketFor("postfix", "lmtp")}
}
service quota-status {
  executable = quota-status -p postfix
  user = ${MAIL_USER}
  unix_listener ${root}/${PATHS.quotaStatus} {
    mode = 0666
  }
}
`;
}
