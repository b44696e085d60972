//! Decides when a job runs, and when it has run long enough.
//!
//! A job starts in a quick place. If it takes long it moves to a slow place; if none is free and
//! others are waiting, it is stopped. So a few modules on which LLVM stalls hold up nobody.

use crate::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::api::Load;
use ptx_explorer_toolchain::Stop;
use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};
use tokio::{
    sync::Semaphore,
    time::{Instant, timeout},
};

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    /// Jobs that run at once.
    pub places: usize,
    /// Jobs that wait for a place.
    pub length: usize,
    pub longest_wait: Duration,
    /// By the clock.
    pub longest_run: Duration,
    /// How long a job is sure of its place, and how many may then go on beside the places.
    pub slow: Option<(Duration, usize)>,
}

pub struct Queue {
    shape: Shape,
    places: Arc<Semaphore>,
    slow_places: Semaphore,
    /// Running or waiting.
    admitted: Semaphore,
    waiting: AtomicUsize,
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn busy(why: &str) -> Failure {
    Failure::new(Kind::Busy, format!("{why}; try again in a moment"))
}

impl Queue {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            places: Arc::new(Semaphore::new(shape.places)),
            slow_places: Semaphore::new(shape.slow.map_or(0, |(_, places)| places)),
            admitted: Semaphore::new(shape.places + shape.length),
            waiting: AtomicUsize::new(0),
        }
    }

    pub fn load(&self) -> Load {
        let admitted = self.shape.places + self.shape.length - self.admitted.available_permits();
        let waiting = self.waiting.load(Ordering::Relaxed);
        Load { running: admitted.saturating_sub(waiting), waiting }
    }

    /// Refuses the jobs that wait, and all that come.
    pub fn close(&self) {
        self.places.close();
    }

    /// Dropping the future, as a client that leaves does, kills the job's tools.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Shape { length, longest_wait, longest_run, slow, .. } = self.shape;
        let full = |_| busy(&format!("the queue is full, with {length} jobs"));
        let _admitted = self.admitted.try_acquire().map_err(full)?;
        let place = {
            self.waiting.fetch_add(1, Ordering::Relaxed);
            let _waiting = OnDrop(|| _ = self.waiting.fetch_sub(1, Ordering::Relaxed));
            timeout(longest_wait, self.places.clone().acquire_owned()).await
        };
        let place = place.map_err(|_| busy(&format!("the job waited {longest_wait:?} in vain")))?;
        let place = Arc::new(place.map_err(|_| busy("the server is stopping"))?);

        let (stop, start) = (Stop::default(), Instant::now());
        let _stop = OnDrop(|| stop.set());
        // A device is not free until the process that used it has gone.
        let (watched, kept) = (stop.clone(), slow.is_none().then(|| place.clone()));
        let mut running = tokio::task::spawn_blocking(move || (watched.watching(job), kept).0);
        let (mut place, mut _slow_place) = (Some(place), None);
        loop {
            if let Ok(done) = timeout(Duration::from_millis(50), &mut running).await {
                return done.map_err(Failure::machine)?;
            }
            if start.elapsed() > longest_run {
                let message = format!("the job did not finish in {longest_run:?}");
                return Err(Failure::new(Kind::TimeOut, message));
            }
            if place.is_some() && slow.is_some_and(|(quick, _)| start.elapsed() > quick) {
                match self.slow_places.try_acquire() {
                    Ok(slow) => (place, _slow_place) = (None, Some(slow)),
                    Err(_) if self.waiting.load(Ordering::Relaxed) == 0 => {}
                    Err(_) => return Err(busy("this job is slow, and others are waiting")),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{sync::mpsc, thread};
    use tokio::task::JoinHandle;

    const LONG: Duration = Duration::from_secs(600);
    const ONE: Shape =
        Shape { places: 1, length: 1, longest_wait: LONG, longest_run: LONG, slow: None };

    /// Starts a job that ends only when it is stopped, which the receiver then hears.
    async fn stall(queue: &Arc<Queue>) -> (JoinHandle<Result<()>>, mpsc::Receiver<()>) {
        let (queue, (started, has_started), (ended, has_ended)) =
            (queue.clone(), tokio::sync::oneshot::channel(), mpsc::channel());
        let job = move || {
            started.send(()).unwrap();
            while !Stop::current().is_set() {
                thread::sleep(Duration::from_millis(1));
            }
            ended.send(()).map_err(Failure::machine)
        };
        let running = tokio::spawn(async move { queue.run(job).await });
        has_started.await.unwrap();
        (running, has_ended)
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_job_that_is_dropped_gives_way() {
        let queue = Arc::new(Queue::new(ONE));
        let (first, first_ended) = stall(&queue).await;
        let shared = queue.clone();
        let second = tokio::spawn(async move { shared.run(|| Ok(2)).await });
        tokio::task::yield_now().await;
        assert_eq!(queue.load(), Load { running: 1, waiting: 1 });
        assert!(queue.run(|| Ok(3)).await.unwrap_err().message.contains("queue is full"));

        first.abort();
        assert_eq!(second.await.unwrap(), Ok(2));
        assert_eq!(first_ended.try_recv(), Ok(()));
        assert_eq!(queue.load(), Load { running: 0, waiting: 0 });
    }

    #[tokio::test]
    async fn waiting_and_running_each_have_an_end() {
        let brief = Duration::from_millis(10);
        let queue = Arc::new(Queue::new(Shape { longest_wait: brief, ..ONE }));
        let _stalled = stall(&queue).await;
        assert_eq!(queue.run(|| Ok(())).await.unwrap_err().kind, Kind::Busy);

        let (running, ended) =
            stall(&Arc::new(Queue::new(Shape { longest_run: brief, ..ONE }))).await;
        assert_eq!(running.await.unwrap().unwrap_err().kind, Kind::TimeOut);
        ended.recv().unwrap();
    }

    #[tokio::test]
    async fn slow_jobs_hold_up_no_quick_one() {
        let queue =
            Arc::new(Queue::new(Shape { slow: Some((Duration::ZERO, 1)), length: 4, ..ONE }));
        let (first, _) = stall(&queue).await;
        let (second, _) = stall(&queue).await;
        assert_eq!(queue.run(|| Ok(3)).await, Ok(3));
        assert!(second.await.unwrap().unwrap_err().message.contains("slow"));
        assert!(!first.is_finished());
    }
}
