'2020-02-29'::date, ' 2020-2-3 '::date, '20200229'::date, '200229'::date, '2/3/2020'::date, '2020/02/03'::date, '02-03-20'::date, '2.3.1999'::date, '1/2/70'::date
'January 8, 1999'::date, '8 Jan 1999'::date, '1999-Jan-08'::date, 'Jan-08-1999'::date, '08-Jan-99'::date, 'Friday, Sept 3 2021'::date, '1999.008'::date, '1999 January 8'::date
'0044-03-15 BC'::date, '0001-01-01'::date, '12020-01-01'::date, '4714-11-24 BC'::date, '5874897-12-31'::date, 'infinity'::date, '-Infinity'::date, 'epoch'::date, '2020-01-01 23:59:59+05'::date
'2021-02-29'::date
'2020-13-01'::date
'13/01/2020'::date
'0000-01-01'::date
'4714-11-23 BC'::date
'2020-01'::date
'2020'::date
''::date
'soon'::date
'2020-01-01x'::date
'10:00'::date
'2020-01-01 25:00'::date
'10:20'::time, '10:20:30.123456789'::time, '24:00:00'::time, '12:00 AM'::time, '1:05 pm'::time, '102030'::time, '1020'::time, '23:59:60'::time, '10:20:30+02'::time, '2020-01-01 10:20'::time, '10:20.5'::time
'allballs'::time, '2020-03-08 allballs'::timestamptz, 'allballs Mar 8 99 BC'::timestamp, '3/8/2020, allballs'::date
'2020-03-08 10:20 allballs'::timestamp
'3/8/2020 10:20:30 PM'::time, '2020.03.08 10:20'::time, '8.mar.2020 10:20'::time, '102030.5'::time
'24:00:01'::time
'10:60'::time
'13:00 pm'::time
'10'::time
'2020-01-01'::time
'2020-01-02 03:04:05.6'::timestamp, '2020-01-02T03:04:05Z'::timestamp, '2020-01-02'::timestamp, '2020-01-02 24:00'::timestamp, '20200102T030405'::timestamp, '2020-01-02 03:04:05+09'::timestamp
'Thu Jan 2 03:04:05 2020'::timestamp, '1/2/2020 3:04 PM'::timestamp, '0100-01-01 01:02:03 BC'::timestamp, 'infinity'::timestamp, '1969-12-31 23:59:59.999999'::timestamp
'2020-01-02 03:04:05.5'::timestamp(0), '1990-01-02 03:04:05.5'::timestamp(0), '03:04:05.678'::time(2), '2020-01-02 03:04:05.678'::timestamptz(1), 'infinity'::timestamp(0)
'300000-01-01'::timestamp
'2020-01-02 03'::timestamp
'2020-01-02 03:04+05'::timestamptz, '2020-01-02 03:04:05-0330'::timestamptz, '2020-01-02T03:04:05.1+05:45'::timestamptz, '2020-01-02 03:04 PST'::timestamptz, '2020-07-02 03:04 america/new_york'::timestamptz, '2020-01-02 03:04 UTC+3'::timestamptz
'2020-01-02 03:04+16'::timestamptz
'2020-01-02 03:04 Mars/Olympus'::timestamptz
'1 year 2 months 3 days 4 hours 5 minutes 6.5 seconds'::interval, '-1 day +2:03:04'::interval, '1 day ago'::interval, '@ 1 mon -2 d'::interval, '0'::interval, '90'::interval, '1h30m'::interval
'1.5 years'::interval, '1.5 months'::interval, '1.5 weeks'::interval, '-1.25 days'::interval, '0.5 ms'::interval, '2 decades 1 century'::interval, '100:00:00'::interval, '-00:00:00.5'::interval
'1-2'::interval, '-1-2 3 4:05:06'::interval, '3 4:05'::interval, '1:02.5'::interval, '-1 year -2 mons +3 days -04:05:06'::interval, '1 day 5'::interval
'P1Y2M3DT4H5M6.5S'::interval, 'PT36H'::interval, 'P2W'::interval, 'P-1.5D'::interval
'1 day 2 days'::interval
'1 fortnight'::interval
''::interval
'day'::interval
'1:61'::interval
'3000000000 days'::interval
SELECT interval '90' day, interval '3' month, interval '1' year, date 'today' = current_date, timestamptz 'now' > 'yesterday'
-- zone America/New_York
'2020-07-01 12:00'::timestamptz, '2020-01-01 12:00Z'::timestamptz, '2020-03-08 02:30'::timestamptz, '2020-11-01 01:30'::timestamptz, '1800-01-01'::timestamptz, '2500-07-01'::timestamptz, '0100-01-01 BC'::timestamptz, '-infinity'::timestamptz
'2020-07-01 02:00Z'::timestamptz::date, '2020-07-01 02:00Z'::timestamptz::timestamp, '2020-07-01 02:00Z'::timestamptz::time, '2020-07-01'::date::timestamptz, '2020-07-01 02:00Z'::timestamptz::text
-- zone Australia/Lord_Howe
'2020-01-01'::timestamptz, '2020-07-01'::timestamptz, '2100-01-01'::timestamptz, '2100-07-01'::timestamptz
-- zone Europe/Dublin
'2100-01-01'::timestamptz, '2100-07-01'::timestamptz
-- zone CET
'2020-07-01 12:00'::timestamptz, '2020-07-01 12:00 CET'::timestamptz, date_trunc('day', '2020-07-01 12:00'::timestamptz)
-- zone UTC
'J2451545'::date, 'j0'::date, 'J2460000.25'::timestamp, 'J2460000 07:08:09-03'::timestamptz, 'J2460000T070809.5+02'::timestamptz
'J2460000 March'::date
'J2460000.5 07:08'::timestamp
'2012-06-01 12:00 MSK'::timestamptz, '2016-06-01 12:00 MSK'::timestamptz, '2005-06-01 12:00 MSK'::timestamptz, '1900-06-01 12:00 MSK'::timestamptz
'2020-06-01 12:00 SGT'::timestamptz, '2020-06-01 12:00 NPT'::timestamptz, '2010-06-01 12:00 VET'::timestamptz, '2020-06-01 12:00 MESZ'::timestamptz
'2013-01-01 00:00Z'::timestamptz AT TIME ZONE 'MSK', '2020-06-01 12:00 EST+2'::timestamptz, '2020-06-01 12:00 CET-4:30'::timestamptz
'P0001-02-03T04:05:06'::interval, 'P00010203T040506'::interval, 'P0003'::interval, 'P0003-04'::interval, 'PT07'::interval, 'PT07:08'::interval, 'P1DT07:08'::interval, 'P1.5-2T3.5'::interval
'P1Y-2'::interval
'P1-2-3-4'::interval
to_timestamp('2021-03-04 05:06:07.987654', 'YYYY-MM-DD HH24:MI:SS.FF2'), to_timestamp('1990-03-04 05:06:07.25', 'YYYY-MM-DD HH24:MI:SS.FF1'), to_timestamp('2021-03-04 05:06:59.95', 'YYYY-MM-DD HH24:MI:SS.FF1')
