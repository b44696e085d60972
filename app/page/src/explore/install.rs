//! Offers to install the LLVM that lowering needs, and shows how far that has got.

use super::detail::Detail;
use crate::widgets::prose;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::api::{Toolchain, ToolchainState};

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

fn start(detail: Detail, llvm: ReleaseId) {
    spawn_local(async move {
        let page = detail.page;
        if page.server.install(llvm).await && page.target.get_untracked().llvm == llvm {
            detail.lower();
        }
    });
}

fn offer(detail: Detail, toolchain: Toolchain) -> AnyView {
    let Toolchain { llvm, version, download_bytes, source, state } = toolchain;
    let (failure, verb) = match state {
        ToolchainState::Installing { step, done_bytes, total_bytes } => {
            let (done, total) = (megabytes(done_bytes), megabytes(total_bytes));
            return view! {
                <p>{format!("Installing LLVM {version}: {step}, {done} of {total} MB")}</p>
                <progress aria-label="Installation" max=total_bytes.max(1) value=done_bytes />
            }
            .into_any();
        }
        ToolchainState::Failed { message } => (Some(message), "Retry installing"),
        ToolchainState::Missing | ToolchainState::Installed => (None, "Install"),
    };
    let size = megabytes(download_bytes);
    view! {
        <p>{format!("LLVM {version} is not installed: {size} MB, from {source}.")}</p>
        {failure.map(|why| view! { <p class="problem">{prose(&format!("It failed: {why}"))}</p> })}
        <button class="primary" on:click=move |_| start(detail, llvm)>
            {format!("{verb} LLVM {llvm}")}
        </button>
    }
    .into_any()
}

pub fn install(detail: Detail, llvm: ReleaseId) -> AnyView {
    let server = detail.page.server;
    let body = match server.toolchain(llvm).filter(|_| server.can_install()) {
        _ if llvm.shipped().is_none() => prose(&format!(
            "The server has no LLVM {llvm} to lower with. Run `ptx-explorer toolchain add PATH --name \
             {llvm}` on its machine, and start it again."
        )),
        Some(toolchain) => offer(detail, toolchain),
        None => prose(&format!(
            "LLVM {llvm} is not installed, and this server does not download. Run `ptx-explorer \
             toolchain install {llvm}` on its machine."
        )),
    };
    view! { <div id="install" class="callout warn">{body}</div> }.into_any()
}
