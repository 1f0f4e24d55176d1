import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import { createContext, Fragment, type ReactNode, use, useEffect, useState } from "react";
import { useLocation } from "wouter";
import { CopyField } from "./copy.tsx";
import { Form, type FormProps } from "./form.tsx";
import { Notice } from "./status.tsx";

interface Look {
  wide?: boolean;
  /** Closed only by its buttons, since it shows something that cannot be shown again. */
  insistent?: boolean;
}

interface Dialogs {
  /** Takes the place of the dialog that is open, if one is. */
  open(dialog: ReactNode, look?: Look): void;
  close(): void;
}

const DialogContext = createContext<Dialogs>({ open() {}, close() {} });

export function useDialogs(): Dialogs {
  return use(DialogContext);
}

export function DialogHost({ children }: { children: ReactNode }) {
  const [shown, setShown] = useState<Look & { dialog: ReactNode; key: number }>();
  const [dialogs] = useState<Dialogs>({
    open: (dialog, look) => setShown((last) => ({ dialog, ...look, key: (last?.key ?? 0) + 1 })),
    close: () => setShown(undefined),
  });
  const isSending = useIsMutating() > 0;
  const [path] = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a dialog belongs to the view that opened it.
  useEffect(() => dialogs.close, [path]);

  return (
    <DialogContext value={dialogs}>
      {children}
      <Modal.Root
        opened={shown !== undefined}
        onClose={dialogs.close}
        closeOnClickOutside={false}
        closeOnEscape={!shown?.insistent && !isSending}
        size={shown?.wide ? 720 : 460}
        padding="lg"
        radius="lg"
        xOffset={12}
        yOffset="8dvh"
        transitionProps={{ duration: 120, exitDuration: 0 }}
      >
        <Modal.Overlay backgroundOpacity={0.45} />
        <Modal.Content>
          <Fragment key={shown?.key}>{shown?.dialog}</Fragment>
        </Modal.Content>
      </Modal.Root>
    </DialogContext>
  );
}

export function Dialog({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <Modal.Header component="div" pb="xs">
        <Modal.Title fz="lg" fw={620} lh={1.3}>
          {title}
        </Modal.Title>
        <Modal.CloseButton aria-label="Close" />
      </Modal.Header>
      <Modal.Body>{children}</Modal.Body>
    </>
  );
}

export interface FormDialogProps<Result> extends Omit<FormProps<Result>, "footer"> {
  title: string;
  about?: ReactNode;
  /** The button's label. */
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  /** Announced when it has worked. */
  done?: string;
}

export function FormDialog<Result>(props: FormDialogProps<Result>) {
  const { title, about, submit, danger, disabled, done, send, onDone, children } = props;
  const { close } = useDialogs();

  function finish(result: Result): void {
    close();
    if (done) announce(done);
    onDone?.(result);
  }

  const footer = (isSending: boolean) => (
    <Group justify="flex-end" gap="xs" mt="xs">
      <Button variant="default" onClick={close}>
        Cancel
      </Button>
      <Button
        type="submit"
        color={danger ? "red" : undefined}
        loading={isSending}
        disabled={disabled}
      >
        {submit}
      </Button>
    </Group>
  );
  return (
    <Dialog title={title}>
      <Form send={send} onDone={finish} footer={footer}>
        {about && (
          <Text size="sm" c="dimmed">
            {about}
          </Text>
        )}
        {children}
      </Form>
    </Dialog>
  );
}

/** Asks before something is destroyed. */
export function useConfirm() {
  const { open } = useDialogs();
  return <Result,>(props: FormDialogProps<Result>) => open(<FormDialog danger {...props} />);
}

interface Secret {
  title: string;
  label: string;
  value: string;
  children?: ReactNode;
}

/** Shows a secret that the server will never give again. */
export function useReveal(): (secret: Secret) => void {
  const { open, close } = useDialogs();
  return ({ title, label, value, children }) =>
    open(
      <Dialog title={title}>
        <Stack>
          <Notice tone="warn">Copy it now. It is shown only this once.</Notice>
          <CopyField titled label={label} value={value} />
          {children}
          <Button onClick={close} ml="auto" autoFocus>
            Done
          </Button>
        </Stack>
      </Dialog>,
      { wide: true, insistent: true },
    );
}

export function announce(message: string, color = "pine"): void {
  const role = color === "red" ? "alert" : "status";
  notifications.show({ message, color, role, withBorder: true, withCloseButton: false });
}

/** For a write that needs no dialog. It gives the words that announce it. */
export function useQuickWrite(): (write: () => Promise<string>) => void {
  return useMutation({
    mutationFn: (write: () => Promise<string>) => write(),
    onSuccess: (message) => announce(message),
    onError: (error) => announce(error.message, "red"),
  }).mutate;
}
