import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states.tsx";

/** Offers a reload instead of a blank page, as when an upgrade has replaced a file not yet loaded. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
