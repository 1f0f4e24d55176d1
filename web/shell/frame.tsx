import { Burger } from "@mantine/core";
import {
  BookOpen,
  Briefcase,
  Building2,
  LayoutDashboard,
  ScrollText,
  SquareTerminal,
  Users,
} from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import { useMayAnywhere } from "../api/permissions.ts";
import { Brand } from "./brand.tsx";
import { CrashGuard } from "./crash-guard.tsx";
import styles from "./frame.module.css";
import { UserMenu } from "./user-menu.tsx";

const PLACES = [
  { to: "/", label: "Overview", icon: LayoutDashboard, needs: "auth.whoami" },
  { to: "/accounts", label: "Accounts", icon: Building2, needs: "accounts.list" },
  { to: "/clients", label: "Clients", icon: Briefcase, needs: "clients.list" },
  { to: "/users", label: "Users", icon: Users, needs: "users.list" },
  { to: "/audit", label: "Audit trail", icon: ScrollText, needs: "audit.list" },
  { to: "/playground", label: "Playground", icon: SquareTerminal, needs: "auth.whoami" },
] as const;

export function Frame({ children }: { children: ReactNode }) {
  const may = useMayAnywhere();
  const [path] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const main = useRef<HTMLElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each view starts as a fresh page would.
  useEffect(() => {
    setOpen(false);
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div className={styles.frame}>
      <header className={styles.side}>
        <div className={styles.top}>
          <Brand />
          <Burger
            hiddenFrom="md"
            size="sm"
            aria-label="Menu"
            aria-expanded={isOpen}
            opened={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        </div>
        <nav className={styles.menu} aria-label="Main" data-open={isOpen || undefined}>
          {PLACES.filter(({ needs }) => may(needs)).map(({ to, label, icon: Icon }) => (
            <Link
              key={to}
              to={to}
              className={styles.link}
              aria-current={path === to || path.startsWith(`${to}/`) ? "page" : undefined}
            >
              <Icon size={18} />
              {label}
            </Link>
          ))}
          <a href="/docs" className={styles.link} style={{ marginTop: "auto" }}>
            <BookOpen size={18} />
            API reference
          </a>
          <UserMenu className={styles.link} />
        </nav>
      </header>
      <main ref={main} className={styles.main} tabIndex={-1}>
        <CrashGuard key={path}>{children}</CrashGuard>
      </main>
    </div>
  );
}
