// A browser's planner is the one that `footfall drive` forks.
import '../drive/driverChild.ts';
