//! An array from the example server, read as it arrives.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use json_core::stream::Chunks;
use json_core::{Options, Result};
use stack::readings::Reading;

async fn forecast(hours: u32) -> impl Stream<Item = Result<f64>> {
    let (client, root) = crate::serve(stack::app()).await;
    let response = client.get(format!("{root}/forecast/{hours}")).send().await;
    let body = stream::try_unfold(response.unwrap(), async |mut response| {
        let chunk = response.chunk().await?;
        reqwest::Result::Ok(chunk.map(|chunk| (chunk, response)))
    });
    // The array is far longer than this limit on one element.
    let options = Options::new().max_value_bytes(100);
    Chunks::<_, Reading>::elements(Box::pin(body), "", &options).map_ok(|reading| reading.celsius)
}

fn expected(hours: u32) -> Vec<f64> {
    Vec::from_iter((0..hours).map(|hour| f64::from(hour % 24) + 0.5))
}

#[tokio::test]
async fn a_whole_array_arrives() {
    for hours in [0, 1, 20_000] {
        let readings: Result<Vec<_>> = forecast(hours).await.try_collect().await;
        assert_eq!(readings.unwrap(), expected(hours));
    }
}

#[tokio::test]
async fn elements_arrive_long_before_the_body_ends() {
    let readings: Result<Vec<_>> = forecast(u32::MAX).await.take(5000).try_collect().await;
    assert_eq!(readings.unwrap(), expected(5000));
}
