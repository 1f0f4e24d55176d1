import { Button, Group, Pagination, Text, VisuallyHidden } from "@mantine/core";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Action, ActionMenu } from "./actions.tsx";
import { Card } from "./layout.tsx";
import { Empty, Loaded, type Reading } from "./states.tsx";
import styles from "./ui.module.css";
import { usePage } from "./url-state.ts";

const PAGE_SIZE = 25;

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** Takes no more room than its text. */
  narrow?: boolean;
  /** Left out on a phone. */
  secondary?: boolean;
  /** On a phone, goes on a line of its own below the rest of its row. */
  below?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<NoInfer<Row>>[];
  keyOf?(row: Row): string | number;
  menu?(row: Row): { on: string; actions: Action[] };
}

export function Table<Row extends object>(
  props: TableProps<Row> & { rows: Row[]; busy?: boolean },
) {
  const { label, columns, rows, menu, busy } = props;
  const { keyOf = (row: Row) => String("id" in row && row.id) } = props;
  const marks = ({ narrow, secondary, below }: Column<Row>) => ({
    "data-narrow": narrow,
    "data-secondary": secondary,
    "data-below": below,
  });
  return (
    <table className={styles.table} aria-label={label} aria-busy={busy}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.title} {...marks(column)}>
              {column.title}
            </th>
          ))}
          {menu && (
            <th data-menu>
              <VisuallyHidden>Actions</VisuallyHidden>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map((column) => (
              <td key={column.title} {...marks(column)}>
                {column.cell(row)}
              </td>
            ))}
            {menu && (
              <td data-menu>
                <ActionMenu {...menu(row)} />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Page<Row> {
  items: Row[];
  page: number;
  page_size: number;
  total: number;
}

interface PagedProps<Row> {
  label: string;
  /** Of the URL's page, or of a whole list, which is then paged here. */
  query: Reading<Page<Row> | Row[]>;
  empty: ReactNode;
  /** The page number's name in the URL. */
  pageName?: string;
}

/** A card with one page of a list, its loading, empty and error states, and the way to the rest. */
export function Paged<Row>(props: PagedProps<Row> & { children(rows: Row[]): ReactNode }) {
  const { label, query, empty, pageName, children } = props;
  const [wanted, setPage] = usePage(pageName);

  function show({ items, page, page_size, total }: Page<Row>): ReactNode {
    if (total === 0) return empty;
    if (items.length === 0) {
      const back = (
        <Button variant="default" onClick={() => setPage(1)}>
          Go to the first page
        </Button>
      );
      return <Empty icon={SearchX} title="The list ends before this page" action={back} />;
    }
    const first = (page - 1) * page_size + 1;
    const [from, to, of] = [first, first + items.length - 1, total].map((n) => n.toLocaleString());
    return (
      <>
        {children(items)}
        <Pager label={label} page={page} pages={Math.ceil(total / page_size)} onChange={setPage}>
          {from}–{to} of {of}
        </Pager>
      </>
    );
  }

  return (
    <Card>
      <Loaded query={query}>
        {(data) => show(Array.isArray(data) ? cut(data, wanted) : data)}
      </Loaded>
    </Card>
  );
}

function cut<Row>(all: Row[], page: number): Page<Row> {
  const items = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return { items, page, page_size: PAGE_SIZE, total: all.length };
}

export function PagedTable<Row extends object>(props: TableProps<Row> & PagedProps<Row>) {
  return (
    <Paged {...props}>
      {(rows) => <Table {...props} rows={rows} busy={props.query.isPlaceholderData} />}
    </Paged>
  );
}

interface PagerProps {
  label: string;
  page: number;
  pages: number;
  onChange(page: number): void;
  children: ReactNode;
}

export function Pager({ label, page, pages, onChange, children }: PagerProps) {
  if (pages <= 1) return null;
  return (
    <Group
      component="nav"
      aria-label={`Pages of ${label}`}
      justify="space-between"
      className={styles.footer}
    >
      <Text size="sm" c="dimmed">
        {children}
      </Text>
      <Pagination.Root total={pages} value={page} onChange={onChange}>
        <Group gap={6}>
          <Pagination.First aria-label="First page" />
          <Pagination.Previous aria-label="Previous page" />
          <Pagination.Next aria-label="Next page" />
          <Pagination.Last aria-label="Last page" />
        </Group>
      </Pagination.Root>
    </Group>
  );
}

/** What a row is about: its name, a link if it has a page, and a quiet line below. */
export function Lead({ name, to, children }: { name: string; to?: string; children?: ReactNode }) {
  return (
    <>
      {to ? (
        <Link to={to} className={styles.rowLink}>
          {name}
        </Link>
      ) : (
        <Text span inherit fw={550}>
          {name}
        </Text>
      )}
      {children && (
        <Text component="div" fz={13} c="dimmed">
          {children}
        </Text>
      )}
    </>
  );
}
