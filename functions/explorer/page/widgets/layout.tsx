import type { ReactNode } from 'react';

interface HeadingProps {
  readonly title: string;
  /** The model on show, whose name the menu may cut short. */
  readonly of?: string;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Heading({ title, of, tools, children }: HeadingProps) {
  return (
    <header className="heading">
      <div>
        <h1>
          {title}
          {of && (
            <span className="muted">
              {' '}
              of <bdi>{of}</bdi>
            </span>
          )}
        </h1>
        <p className="muted">{children}</p>
      </div>
      {tools}
    </header>
  );
}

interface Tab {
  readonly text: string;
  readonly link: string;
  readonly current: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ text, link, current }) => (
        <a key={text} href={link} aria-current={current ? 'true' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

interface TableProps {
  readonly label: string;
  readonly columns: readonly string[];
  readonly children: ReactNode;
}

export function Table({ label, columns, children }: TableProps) {
  return (
    <div className="scroller">
      <table aria-label={label}>
        <thead>
          <tr>{columns.map((column) => (column ? <th key={column}>{column}</th> : <td key={column} />))}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Stat({ label, value, children }: { label: string; value: string; children?: ReactNode }) {
  return (
    <div className="stat card">
      <dt>{label}</dt>
      <dd className="stat-value">{value}</dd>
      <dd className="note">{children}</dd>
    </div>
  );
}

/** A share from 0 to 1, beside the figure that it pictures. */
export function Bar({ share, tone }: { share: number; tone?: 'for' | 'against' | 'neutral' }) {
  return (
    <span className="bar" data-tone={tone} aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

export function Sentence({ text }: { text: string | null | undefined }) {
  return (
    text && (
      <p lang="zh" className="sentence">
        {text}
      </p>
    )
  );
}

export function Messages({ messages, className = '' }: { messages: readonly string[]; className?: string }) {
  if (messages.length === 0) return null;
  return (
    <ul className={`lines ${className}`}>
      {[...new Set(messages)].map((message) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}

/** Scrolls what a panel is about into sight. Its scroll margin keeps it clear of the sheet. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
