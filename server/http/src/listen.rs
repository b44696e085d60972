//! Takes connections, with limits on their number and on a client that sends slowly.

use crate::limits::{CONNECTIONS, SENDING_TIME, STOPPING_TIME};
use axum::{Extension, Router, extract::ConnectInfo, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use std::pin::pin;
use tokio::{net::TcpListener, task::JoinSet, time::timeout};
use tower_layer::Layer;

/// Once `stop` is ready, requests that are under way get a moment, and are then dropped.
pub async fn listen(mut listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let (graceful, mut connections, mut stop) =
        (GracefulShutdown::new(), JoinSet::new(), pin!(stop));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SENDING_TIME);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener), if connections.len() < CONNECTIONS => accepted,
            Some(_) = connections.join_next() => continue,
            () = &mut stop => break,
        };
        // Without this a small answer can wait 40 ms for an acknowledgement; a failure costs only that.
        let _ = stream.set_nodelay(true);
        // A client that stops reading would keep its answer in memory for ever.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(SENDING_TIME));
        let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(router.clone()));
        connections.spawn(graceful.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    let _ = timeout(STOPPING_TIME, graceful.shutdown()).await;
    connections.shutdown().await;
}
