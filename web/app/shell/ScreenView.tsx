import { Component, type ReactElement, type ReactNode, Suspense } from "react";
import { type Location, useRoutes } from "react-router-dom";
import { messageOf } from "../core/api.ts";
import { Loading } from "../ui/Loaded.tsx";
import { LateScreen } from "./LateScreen.tsx";
import { Problem } from "./Problem.tsx";
import type { ScreenRoute } from "./routes.ts";

interface BoundaryProps {
  /** When this changes, a screen that had failed is rendered again. */
  visit: string;
  children: ReactNode;
}
interface BoundaryState {
  visit: string;
  failure?: string;
}

class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = { visit: this.props.visit };

  static getDerivedStateFromProps({ visit }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return visit === state.visit ? null : { visit, failure: undefined };
  }

  static getDerivedStateFromError(error: unknown): Partial<BoundaryState> {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    return this.state.failure ? <Problem kind="failed" detail={this.state.failure} /> : this.props.children;
  }
}

/** A screen at its own address, which is not the window's while it is hidden. */
export function ScreenView({ route, location }: { route: ScreenRoute; location: Location }): ReactElement {
  const screen = useRoutes(
    [{ path: route.path, element: <LateScreen key={route.id} screen={route.screen} /> }],
    location,
  );
  return (
    <div className="screen">
      <Boundary visit={location.key}>
        <Suspense fallback={<Loading />}>{screen}</Suspense>
      </Boundary>
    </div>
  );
}
