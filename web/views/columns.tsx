import { Day } from "../ui/format.tsx";
import { Quiet } from "../ui/layout.tsx";
import { Status } from "../ui/status.tsx";
import type { Column } from "../ui/table.tsx";

export const STATUS_COLUMN: Column<{ status: string }> = {
  title: "Status",
  narrow: true,
  cell: ({ status }) => <Status is={status} />,
};

export const ADDED_COLUMN: Column<{ created_at: string }> = {
  title: "Added",
  narrow: true,
  secondary: true,
  cell: ({ created_at }) => (
    <Quiet>
      <Day at={created_at} />
    </Quiet>
  ),
};
