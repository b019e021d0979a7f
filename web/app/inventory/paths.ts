export const orderPath = (id: number): string => `/inventory/details?id=${id}`;
export const countPath = (id: number): string => `/inventory/count?id=${id}`;
