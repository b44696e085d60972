//! What to show in place of something that needs the server, with the way to get it.

use super::{button, callout, paragraph, prose};
use crate::{
    state::server::{Installable, Server, site},
    views,
};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_present::{Tone, server::Obstacle};
use ptx_explorer_protocol::api::{Compiler, ErrorCode, Toolchain, ToolchainState};

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

struct Download {
    tool: Installable,
    /// With its exact version.
    name: String,
    download_bytes: u64,
    source: String,
    state: ToolchainState,
}

fn offer(server: Server, download: Download) -> Vec<AnyView> {
    let Download { tool, name, download_bytes, source, state } = download;
    let (failure, verb) = match state {
        ToolchainState::Installing { step, done_bytes, total_bytes } => {
            let (done, total) = (megabytes(done_bytes), megabytes(total_bytes));
            return views![
                paragraph("", &format!("Installing {name}: {step}, {done} of {total} MB")),
                view! { <progress aria-label="Installation" max=total_bytes.max(1) value=done_bytes /> },
            ];
        }
        ToolchainState::Failed { message } => (Some(message), "Retry installing"),
        ToolchainState::Missing | ToolchainState::Installed => (None, "Install"),
    };
    let size = megabytes(download_bytes);
    let label = match tool {
        Installable::Llvm(llvm) => format!("{verb} LLVM {llvm}"),
        Installable::Compiler => format!("{verb} the compiler"),
    };
    views![
        paragraph("", &format!("{name} is not installed: {size} MB, from {source}.")),
        failure.map(|why| paragraph("problem", &format!("It failed: {why}"))),
        button(label).primary().on(move || spawn_local(server.install(tool))),
    ]
}

/// Offers to install an LLVM, and shows how far that has got. Its end is one of the server's `changes`.
pub fn install(server: Server, llvm: ReleaseId) -> AnyView {
    let body = match server.toolchain(llvm).filter(|_| server.can_install()) {
        _ if llvm.shipped().is_none() => vec![prose(&format!(
            "The server has no LLVM {llvm} to lower with. Run `ptx-explorer toolchain add PATH --name \
             {llvm}` on its machine, and start it again."
        ))],
        Some(Toolchain { version, download_bytes, source, state, .. }) => {
            let (tool, name) = (Installable::Llvm(llvm), format!("LLVM {version}"));
            offer(server, Download { tool, name, download_bytes, source, state })
        }
        None => vec![prose(&format!(
            "LLVM {llvm} is not installed, and this server does not download. Run `ptx-explorer \
             toolchain install {llvm}` on its machine."
        ))],
    };
    view! { <div id="install" class="callout warn">{body}</div> }.into_any()
}

/// As [`install`], for the compiler of CUDA C++.
pub fn install_compiler(server: Server) -> AnyView {
    let body = match server.compiler().filter(|_| server.can_install()) {
        Some(Compiler { name, download_bytes, source, state }) => {
            let tool = Installable::Compiler;
            offer(server, Download { tool, name, download_bytes, source, state })
        }
        None => vec![prose(
            "The compiler of CUDA C++ is not installed, and this server does not download. Run \
             `ptx-explorer toolchain install cuda` on its machine.",
        )],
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
