//! Where well-known destinations are, to about 10 km. For any other, the model gives the position.

use mcp_widget_leptos::Position;

/// Each line has the names, the names of the country, and the latitude and longitude in tenths of a degree.
const PLACES: &str = include_str!("places.txt");

/// Finds `City` or `City, Country`.
pub fn locate(destination: &str) -> Option<Position> {
    let (city, country) = destination.split_once(',').unwrap_or((destination, ""));
    let is_among = |names: &str, name: &str| names.split('/').any(|known| known.eq_ignore_ascii_case(name.trim()));
    PLACES.lines().find_map(|line| {
        let [cities, countries, latitude, longitude]: [&str; 4] =
            line.split(';').collect::<Vec<_>>().try_into().ok()?;
        let degrees = |tenths: &str| tenths.parse::<i16>().ok().map(|tenths| f64::from(tenths) / 10.0);
        let is_match = is_among(cities, city) && (country.trim().is_empty() || is_among(countries, country));
        is_match.then_some(Position { latitude: degrees(latitude)?, longitude: degrees(longitude)? })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_is_found_but_not_a_namesake_in_another_country() {
        assert!(PLACES.lines().all(|line| locate(line.split(['/', ';']).next().unwrap()).is_some()));
        assert_eq!(locate(" sao paulo , BRAZIL"), Some(Position { latitude: -23.6, longitude: -46.6 }));
        assert_eq!(locate("Paris, Texas"), None);
    }
}
