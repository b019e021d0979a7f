import "./counting.css";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router-dom";
import { Counting } from "./Counting.tsx";
import { OrderChooser } from "./OrderChooser.tsx";

export default function CountPage(): ReactElement {
  const orderId = Number(useSearchParams()[0].get("id"));
  return orderId > 0 ? <Counting key={orderId} orderId={orderId} /> : <OrderChooser />;
}
