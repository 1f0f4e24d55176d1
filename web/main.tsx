import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.layer.css";
import "@mantine/notifications/styles.layer.css";
import "./shell/base.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries.ts";
import { App } from "./shell/app.tsx";
import { STYLE_NONCE } from "./shell/nonce.ts";
import { colorVariables, theme } from "./shell/theme.ts";

// For the styles that stop the page scrolling under a dialog.
setNonce(STYLE_NONCE);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={colorVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => STYLE_NONCE}
    >
      <QueryClientProvider client={queryClient}>
        <App />
        <Notifications limit={3} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
