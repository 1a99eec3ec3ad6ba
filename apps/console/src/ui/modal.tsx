import type { ComponentChildren, RefObject } from 'preact';
import { useId, useLayoutEffect } from 'preact/hooks';

interface Props {
  /** Close it through this, so that the browser gives the focus back. */
  element: RefObject<HTMLDialogElement | null>;
  title: string;
  wide?: boolean;
  ignoresEscape: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Modal({ element, title, wide, ignoresEscape, onClose, children }: Props) {
  const titleId = useId();
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      class={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      // A browser lets `cancel` be refused only once.
      onKeyDown={(event) => {
        if (event.key === 'Escape' && ignoresEscape) event.preventDefault();
      }}
      onCancel={(event) => {
        if (ignoresEscape) event.preventDefault();
      }}
      onClose={onClose}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}
