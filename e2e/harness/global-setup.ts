// One server for the whole run. Its address reaches the workers through the environment.

import { serve } from "./server";

export default async function globalSetup() {
  const server = await serve();
  process.env.PTX_EXPLORER_URL = server.url;
  return server.stop;
}
