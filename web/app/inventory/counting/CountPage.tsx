import { useAddressId } from "../../ui/address.ts";
import "./counting.css";
import type { ReactElement } from "react";
import { Counting } from "./Counting.tsx";
import { OrderChooser } from "./OrderChooser.tsx";

export default function CountPage(): ReactElement {
  const orderId = Number(useAddressId());
  return orderId > 0 ? <Counting key={orderId} orderId={orderId} /> : <OrderChooser />;
}
