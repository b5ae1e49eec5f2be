export declare function follow(thread: string): void;
