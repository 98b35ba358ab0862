1 + 2, 7 / 2, -7 / 2, 7 % -2, -7 % 2, 2 * 3, -(3), +4, @ -5
1::smallint + 1::smallint, 1::smallint + 1, 1 + 1::bigint, 7::smallint / 2::smallint, 7::bigint % 2
32767::smallint + 1::smallint
32767::smallint + 1
2147483647 + 1
2147483647 * 2
9223372036854775807 + 1
9223372036854775808 + 1
'-2147483648'::int / -1
'-2147483648'::int % -1
-('-2147483648'::int)
abs('-2147483648'::int)
abs('-32768'::smallint)
1 / 0
1 % 0
1.0 / 0
1.5 % 0
1::float8 / 0
'NaN'::float8 / 0
5 & 3, 5 | 3, 5 # 3, ~5, 1 << 31, 1 << 33, -8 >> 1, 1::bigint << 40, 1::smallint << 15
1.5 + 2.25, 1.5 - 2.25, 1.50 * 2.0, 7.5 % 2, -7.5 % 2, 5 % 1.5, -1.50, abs(-1.50)
1 / 3.0, 10 / 3.0, 100000 / 3.0, 1 / 30000.0, 2.5 / 2, 0 / 5.0, -2 / 3.0, 1e20 / 3, 1 / 7e10
0.000000000000000000001 / 3, 123456789012345678901234567890 / 7.5
(1 / 3.0) * 3, (1 / 3.0) + 1, (10 / 3.0) - (1 / 3.0), (10 / 3.0) % 1, -(1 / 3.0), abs(-1 / 3.0), (1 / 3.0) / (1 / 7.0)
'9999999999999.99'::numeric(15,2) * '9999999999999.99'::numeric(15,2)
'999999999999999999'::numeric(18,0) + '999999999999999999'::numeric(18,0)
'99999.99'::numeric(15,2) * (1 - '0.05'::numeric(15,2)) * (1 + '0.08'::numeric(15,2))
'1.5'::numeric(38,20) * '2'::numeric(38,18), '1.5'::numeric(38,30) + 1000000000000
'0.5'::numeric(2,2), '-0.05'::numeric(3,3), '0'::numeric(5,5)
99999999999999999999999999999999999999 * 10 -- fails 22003
1e40::numeric / 3 -- fails 22003
1e100::numeric * 1e-50::numeric, 1e-100::numeric + 0
1::real + 1::real, 1::real + 1, 1::real * 1.5, 1::real / 3::float8, 1::real / 3::real, 0.1::real + 0.2::real, -0::float8
0.1::float8 + 0.2, 1 / 3::float8
'1e308'::float8 * 10
'1e308'::float8 + '1e308'::float8
'1e-308'::float8 / '1e100'::float8
'3e38'::real * 2::real
'Infinity'::float8 + 1, 'Infinity'::float8 - 'Infinity'::float8, 1 / 'Infinity'::float8, 'NaN'::float8 * 2
1.5::float8 % 2
'1' + 2, '1.5' + 2.0, 2 * '3', '1.5' * 2::float8
'1' + '2'
'1.5' + 2
1 + 'a'::text
true + 1
round(2.5), round(-2.5), round(2.5::float8), round(3.5::float8), round(5), trunc(2.7), trunc(-2.7::float8)
SELECT round(x, 2), round(x, 0), round(x, -1), round(x, 5), trunc(x, 1), trunc(x, -2), trunc(x, 5) FROM (VALUES (1234.565), (-9999.995), (0.004), (NULL)) t(x)
SELECT round(x / 7, 2), round(x / 7), trunc(x / 7, 3), round(x / 7, -2), ceil(x / 7), floor(x / 7), sign(x / 7) FROM (VALUES (1234.565), (-9999.995), (0), (NULL)) t(x)
round(1.2345, 2), round(5, 2), round(1234.5, -2), round(1 / 3.0, 20), trunc(1.999, 1)
round(1.5::float8, 1)
ceil(1.2), ceil(-1.2), floor(1.8), floor(-1.2), ceiling(9.9), ceil(0.5), sign(-1.5), sign(0.0), sign(2), ceil(1.2::float8), floor(-0.5::float8)
mod(7, 3), mod(7.5, 2), mod(7::bigint, -3), div(7, 2), div(-7.5, 2), gcd(12, 18), lcm(4, 6), gcd(0, 0), lcm(0, 5), factorial(20)
lcm(2147483647, 2147483646)
sqrt(2), sqrt(2.0), sqrt(0.0001), sqrt(12345678901234567890.5), sqrt(0.0), sqrt(16.0), cbrt(27), |/ 9, ||/ 8
sqrt(-1)
sqrt(-1.0)
exp(1), exp(1.0), exp(10.5), exp(-10.5), exp(0.0)
exp(1000)
ln(2), ln(2.0), ln(1.0), ln(1.0001), ln(0.95), ln(123456789.123), ln(0.00001)
ln(0)
ln(-1.0)
log(100), log(100.0), log(2, 64), log(2.0), log10(0.001), log(3.5, 1234.5)
log(1.0, 5.0)
2 ^ 10, 2 ^ 0.5, 2.0 ^ 10, 1.1 ^ 20, 2.0 ^ -3, power(-2.0, 3), pow(9, 0.5), 0.0 ^ 0, 1.05 ^ 12.5, 1.0001 ^ 10000, 10.0 ^ 20
0 ^ -1
(-8.0) ^ 0.5
(-8) ^ 0.5::float8
10 ^ 400
sin(1), cos(1), tan(1), cot(1), asin(0.5), acos(0.5), atan(1), atan2(1, 2), degrees(1), radians(180), pi()
sinh(1), cosh(1), tanh(1), asinh(1), acosh(2), atanh(0.5)
asin(2)
sin('Infinity'::float8)
width_bucket(5.35, 0.024, 10.06, 5), width_bucket(-1, 0, 10, 5), width_bucket(10, 0, 10, 5), width_bucket(3.0, 10, 0, 5), width_bucket(10.0, 10, 0, 5), width_bucket(0.0, 10, 0, 5)
width_bucket(1, 1, 1, 5)
random() < 1, random() >= 0
trim_scale(1.500), min_scale(1.500), min_scale(100.0), min_scale(1 / 8.0)
SELECT sind(x)::text, cosd(x)::text, tand(x)::text, cotd(x)::text FROM generate_series(-450, 450, 15) x ORDER BY x
SELECT asind(x / 4.0)::text, acosd(x / 4.0)::text, atand(x)::text, atan2d(x, -2)::text FROM generate_series(-4, 4) x ORDER BY x
sind('NaN'), asind('NaN'), acosd('NaN'), atand('Infinity')
cosd('Infinity')
acosd(1.5)
