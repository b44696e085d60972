//! What to show in place of something that needs the server, with the way to get it.

use super::{button, callout, paragraph, prose};
use crate::{
    state::server::{Server, site},
    views,
};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_present::{Tone, server::Obstacle};
use ptx_explorer_protocol::api::{ErrorCode, Toolchain, ToolchainState};

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

fn offer(server: Server, toolchain: Toolchain) -> Vec<AnyView> {
    let Toolchain { llvm, version, download_bytes, source, state } = toolchain;
    let (failure, verb) = match state {
        ToolchainState::Installing { step, done_bytes, total_bytes } => {
            let (done, total) = (megabytes(done_bytes), megabytes(total_bytes));
            return views![
                paragraph("", &format!("Installing LLVM {version}: {step}, {done} of {total} MB")),
                view! { <progress aria-label="Installation" max=total_bytes.max(1) value=done_bytes /> },
            ];
        }
        ToolchainState::Failed { message } => (Some(message), "Retry installing"),
        ToolchainState::Missing | ToolchainState::Installed => (None, "Install"),
    };
    let size = megabytes(download_bytes);
    views![
        paragraph("", &format!("LLVM {version} is not installed: {size} MB, from {source}.")),
        failure.map(|why| paragraph("problem", &format!("It failed: {why}"))),
        button(format!("{verb} LLVM {llvm}"))
            .primary()
            .on(move || spawn_local(server.install(llvm))),
    ]
}

/// Offers to install an LLVM, and shows how far that has got. Its end is one of the server's `changes`.
pub fn install(server: Server, llvm: ReleaseId) -> AnyView {
    let body = match server.toolchain(llvm).filter(|_| server.can_install()) {
        _ if llvm.shipped().is_none() => vec![prose(&format!(
            "The server has no LLVM {llvm} to lower with. Run `ptx-explorer toolchain add PATH --name \
             {llvm}` on its machine, and start it again."
        ))],
        Some(toolchain) => offer(server, toolchain),
        None => vec![prose(&format!(
            "LLVM {llvm} is not installed, and this server does not download. Run `ptx-explorer \
             toolchain install {llvm}` on its machine."
        ))],
    };
    view! { <div id="install" class="callout warn">{body}</div> }.into_any()
}

/// `what` starts a sentence, such as "Real lowering". It was to be done with `llvm`.
pub fn obstacle(
    server: Server,
    obstacle: &Obstacle,
    what: &str,
    llvm: Option<ReleaseId>,
    retry: Box<dyn Fn()>,
) -> AnyView {
    let lacks = |&llvm: &ReleaseId| match server.toolchain(llvm) {
        Some(toolchain) => {
            obstacle.code() == Some(ErrorCode::NotInstalled)
                && toolchain.state != ToolchainState::Installed
        }
        None => obstacle.code().is_some() && llvm.shipped().is_none(),
    };
    if let Some(llvm) = llvm.filter(lacks) {
        return install(server, llvm);
    }
    let tone = if obstacle.is_absence() { Tone::Plain } else { Tone::Warn };
    callout(
        tone,
        vec![paragraph("", &obstacle.sentence(what, &site())), button("Try again").on(retry)],
    )
}
