// A screen's code is loaded when it is first shown. With `lazy`, React would hold the spinner for 300 ms at least.
import { type ComponentType, type ReactElement, useEffect, useState } from "react";
import type { Screen } from "../core/screen.ts";
import { Loading } from "../ui/Loaded.tsx";

const components = new Map<Screen, ComponentType>();
const loads = new Map<Screen, Promise<ComponentType>>();

async function readComponent(screen: Screen): Promise<ComponentType> {
  const { default: component } = await screen.load();
  components.set(screen, component);
  return component;
}

export function loadScreen(screen: Screen): Promise<ComponentType> {
  const loading = loads.get(screen) ?? readComponent(screen);
  loads.set(screen, loading);
  return loading;
}

/** Throws if the code cannot be loaded. Another screen needs another key. */
export function LateScreen({ screen }: { screen: Screen }): ReactElement {
  const [Component, setComponent] = useState(() => components.get(screen));
  const [failure, setFailure] = useState<unknown>();
  useEffect(() => {
    loadScreen(screen).then((loaded) => setComponent(() => loaded), setFailure);
  }, [screen]);
  if (failure) throw failure;
  return Component ? <Component /> : <Loading />;
}
