export declare const session: Session;
export declare const sessions: { open(owner: string | undefined): Promise<Session> };
export declare function archive(token: string, signal: AbortSignal): Promise<void>;
