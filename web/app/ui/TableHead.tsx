import type { ReactElement } from "react";

export function TableHead({ titles }: { titles: readonly string[] }): ReactElement {
  return (
    <thead>
      <tr>
        {titles.map((title, index) => (
          <th key={index}>{title}</th>
        ))}
      </tr>
    </thead>
  );
}
