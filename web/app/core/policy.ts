// Import this first in a page or a worker: zod would otherwise try `eval`, which the security policy reports.
import { z } from "zod";

z.config({ jitless: true });
