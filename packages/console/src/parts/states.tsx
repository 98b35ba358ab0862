// What stands in for content that is missing, late or failed.
import type { ErrorBody } from '@colonnade/protocol';
import type { ComponentChildren, VNode } from 'preact';
import type { Loaded } from '../use-loaded.ts';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function ErrorBox({ error, children }: { error: ErrorBody; children?: ComponentChildren }): VNode {
  return (
    <div class="error" role="alert">
      <p>
        <code>{error.code}</code> <strong>{error.message}</strong>
      </p>
      {error.detail && <p>{error.detail}</p>}
      {error.hint && <p>Hint: {error.hint}</p>}
      {children}
    </div>
  );
}

export function Warnings({ notices }: { notices: readonly string[] }): VNode {
  return (
    <>
      {notices.map((notice) => (
        <p key={notice} class="notice warned" role="status">
          {notice}
        </p>
      ))}
    </>
  );
}

interface WaitingProps<T> {
  readonly for: Loaded<T>;
  readonly children: (value: T) => ComponentChildren;
}

export function Waiting<T>({ for: { value, error }, children }: WaitingProps<T>): VNode {
  return (
    <>
      {error && (
        <ErrorBox error={error}>{value !== undefined && <p class="stale">What follows is out of date.</p>}</ErrorBox>
      )}
      {value !== undefined ? children(value) : !error && <Loading>Loading…</Loading>}
    </>
  );
}

export function Loading({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="loading" role="status">
      {children}
    </p>
  );
}
