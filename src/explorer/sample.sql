-- Two years of orders in an invented shop. Squares modulo a prime stand in for chance, so every server has the same.
BEGIN;
CREATE TABLE orders (day TEXT, region TEXT, product TEXT, units INTEGER, revenue REAL, rating INTEGER);

WITH RECURSIVE
    numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000),
    draws (n, r) AS (SELECT n, ((n * 48271 % 1000003) * (n * 48271 % 1000003) % 999983) * 7919 % 1000003 FROM numbers),
    regions (id, region) AS (VALUES (0, 'North'), (1, 'South'), (2, 'East'), (3, 'West'), (4, 'Central')),
    products (id, product, price) AS (
        VALUES (0, 'Coffee', 12.5), (1, 'Tea', 7.25), (2, 'Cocoa', 9.5), (3, 'Grinder', 64), (4, 'Kettle', 39.5), (5, 'Mug', 11)
    )
INSERT INTO orders
SELECT
    date('2025-01-01', (CAST(729.99 * n * (60000 - n) / 20000 / 40000 AS INTEGER)) || ' days'),
    region,
    product,
    1 + r / 7 % 6,
    (1 + r / 7 % 6) * price,
    CASE WHEN r / 11 % 8 > 0 THEN 5 - r / 13 % 10 * (r / 131 % 10) / 20 END
FROM draws
JOIN regions ON regions.id = r % 13 % 5
JOIN products ON products.id = r / 17 % 15 % 6
ORDER BY n;
COMMIT;
