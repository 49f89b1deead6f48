//! Accepts and limits TCP connections, and shuts them down gracefully.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutStream;

use super::body::READ_TIMEOUT;
use super::signals::stop_signal;
use crate::request::shutdown::Shutdown;
use crate::{Error, FairSemaphore, Identity};

const MAX_CONNECTIONS: usize = 2048;
/// How many connections over the limit get a 503 at a time. Any others are closed without a reply.
const MAX_REFUSALS: usize = 64;
const MAX_HEADER_BYTES: usize = 32 << 10;
/// How long a client may go without reading any of its reply.
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
const SHUTDOWN_GRACE: Duration = Duration::from_secs(25);
const LINGER: Duration = Duration::from_secs(2);
const TOO_MANY_CONNECTIONS: &str = "HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\n\
                                    content-type: text/plain\r\n\r\nThe server has too many connections. Try again.";

/// Serves an axum router, such as [`Server::router`](crate::Server::router) merged with your own routes.
///
/// `on_ready` receives the bound address, which tells you the port if you asked for port 0.
///
/// Unlike `axum::serve`, it limits connections, and the time to send headers and to read a reply. On Ctrl-C or SIGTERM
/// it stops listening, and gives the requests and tasks that are under way 25 seconds. One that takes longer is
/// cancelled, and fails. On Windows it does the same on Ctrl-Break, when its console is closed, and when the system
/// shuts down, though in the last two cases Windows waits for only a few seconds.
pub async fn serve(router: Router, address: SocketAddr, on_ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
    let listen_error = |source| Error::Listen { address, source };
    let listener = TcpListener::bind(address).await.map_err(listen_error)?;
    let stop = stop_signal().map_err(listen_error)?;
    on_ready(listener.local_addr().map_err(listen_error)?);
    run(listener, router, Shutdown::on(stop)).await;
    Ok(())
}

async fn run(mut listener: TcpListener, router: Router, shutdown: Shutdown) {
    let router = router.with_state(());
    let connections = FairSemaphore::new(MAX_CONNECTIONS);
    let refusals = Arc::new(Semaphore::new(MAX_REFUSALS));
    while let Some((stream, peer)) = shutdown.begun.run_until_cancelled(Listener::accept(&mut listener)).await {
        let caller = Identity::default().at(Some(peer.ip().to_canonical()));
        if let Some(permit) = connections.try_acquire(&caller) {
            tokio::spawn(converse(stream, peer, router.clone(), shutdown.waiting_for(permit)));
        } else if let Ok(permit) = refusals.clone().try_acquire_owned() {
            tokio::spawn(async move {
                refuse(stream).await;
                drop(permit);
            });
        }
    }
    drop(listener);
    shutdown.finish(&connections, SHUTDOWN_GRACE).await;
}

async fn converse(mut stream: TcpStream, peer: SocketAddr, router: Router, shutdown: Shutdown) {
    // With Nagle's algorithm, each streamed reply stalls for about 40 ms.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(shutdown.clone());
        router.call(request)
    });
    let mut timed = TimeoutStream::new(&mut stream);
    timed.set_write_timeout(Some(WRITE_TIMEOUT));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    let mut connection = Box::pin(builder.serve_connection(TokioIo::new(Box::pin(timed)), service));
    if shutdown.begun.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        return drop(connection.await);
    }
    drop(connection);
    close(stream).await;
}

async fn refuse(mut stream: TcpStream) {
    if stream.write_all(TOO_MANY_CONNECTIONS.as_bytes()).await.is_ok() {
        close(stream).await;
    }
}

async fn close(mut stream: TcpStream) {
    // The client sees at once that the connection has ended, and so sends no further request on it.
    let _ = stream.shutdown().await;
    // Closing on a client that is still sending resets the connection, and it would never read why it was refused.
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
